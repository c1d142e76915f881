- name: Find the package manager
  ansible.builtin.setup:
    gather_subset: ["!all", "!min", pkg_mgr]

# One broken source fails the update, yet need not stop the installation.
- name: Update apt's lists
  ansible.builtin.command:
    argv: [apt-get, update]
  when: ansible_facts.pkg_mgr == 'apt'
  changed_when: false
  failed_when: false

- name: Install from the host's repositories
  ansible.builtin.package:
    name: nvmepower
    state: present
  when: nvmepower_install == 'repository'

- name: Install from files
  when: nvmepower_install == 'files'
  vars:
    installer: "{{ nvmepower_installers[ansible_facts.pkg_mgr] }}"
    files: "{{ nvmepower_packages | select('search', installer.suffix | regex_escape ~ '$') }}"
  block:
    - name: Check that some file suits the host
      ansible.builtin.assert:
        that: ansible_facts.pkg_mgr in nvmepower_installers and files | length > 0
        fail_msg: >-
          nvmepower_packages lists no file for {{ ansible_facts.pkg_mgr }}. It is a list, of .deb
          files for apt and .rpm files for dnf or yum.
        quiet: true

    - name: Make a folder for the packages
      ansible.builtin.tempfile:
        prefix: nvmepower-
        state: directory
      register: nvmepower_staging

    - name: Copy the packages
      ansible.builtin.copy:
        src: "{{ [nvmepower_start_folder, item | expanduser] | path_join }}"
        dest: "{{ nvmepower_staging.path }}/"
        mode: "0644"
      loop: "{{ files }}"

    # All in one call: the tool's package needs the library's, which no repository may have.
    - name: Install the packages
      ansible.builtin.command:
        argv: "{{ installer.argv + files | map('basename') | map('regex_replace', '^', './') | list }}"
        chdir: "{{ nvmepower_staging.path }}"
      environment:
        DEBIAN_FRONTEND: noninteractive
  always:
    - name: Remove the copies
      ansible.builtin.file:
        path: "{{ nvmepower_staging.path }}"
        state: absent
      when: nvmepower_staging.path is defined
