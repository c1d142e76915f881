- name: Check the options
  ansible.builtin.assert:
    that:
      - nvmepower_options is mapping
      - nvmepower_options | list is subset(nvmepower_allowed_options)
    fail_msg: >-
      nvmepower_options must map names to values, and may have only
      {{ nvmepower_allowed_options | join(', ') }}. This playbook never writes to a drive.
    quiet: true

- name: Check the way to install, and the host's name
  ansible.builtin.assert:
    that:
      - nvmepower_install in ['files', 'repository', 'skip']
      - inventory_hostname is match('[^./][^/]*$')
    fail_msg: >-
      nvmepower_install must be files, repository or skip. A host's name becomes a folder's, so it
      cannot start with a dot or hold a slash.
    quiet: true
