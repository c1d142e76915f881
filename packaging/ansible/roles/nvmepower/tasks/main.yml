# Every program is run from an argument list, so no variable reaches a shell.
- name: Prepare the controller
  ansible.builtin.import_tasks: prepare.yml
  delegate_to: localhost
  run_once: true
  become: false

- name: Sign off each host's drive
  block:
    - name: Check the host's variables
      ansible.builtin.import_tasks: check.yml

    - name: Install nvmepower
      ansible.builtin.include_tasks:
        file: install.yml
        apply: {become: true}
      when: nvmepower_install != 'skip'

    - name: Characterize, and collect the folder
      ansible.builtin.import_tasks: characterize.yml
  rescue:
    # The host stays in the play, so that there is a summary even if every host ends up here.
    - name: Note the error
      ansible.builtin.set_fact:
        nvmepower_outcome:
          verdict: error
          detail: >-
            {{ ansible_failed_result.stderr | default('', true)
               or ansible_failed_result.results | default([]) | select('failed')
                  | map(attribute='msg') | first | default('')
               or ansible_failed_result.msg | default('no message') }}

- name: Compare and sum up
  ansible.builtin.import_tasks: compare.yml
  delegate_to: localhost
  run_once: true
  become: false

- name: Fail where there is no verdict
  ansible.builtin.fail:
    msg: "{{ nvmepower_outcome.detail }}"
  when: nvmepower_outcome.verdict == 'error'

- name: Fail if the comparison could not be made
  ansible.builtin.fail:
    msg: "{{ nvmepower_comparison.stderr | default('', true) or nvmepower_comparison.msg }}"
  when: nvmepower_comparison is not skipped and nvmepower_comparison.rc not in nvmepower_verdicts
  run_once: true
