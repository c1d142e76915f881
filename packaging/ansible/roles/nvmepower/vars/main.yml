# None of these writes to a drive, or enters a state that the kernel avoids.
nvmepower_allowed_options: [dwell, marks, max-idle, meter, samples, seed, skip, workload-time]
# By exit status.
nvmepower_verdicts: {0: pass, 1: fail, 3: undecided}
nvmepower_installers:
  apt:
    suffix: .deb
    argv: [apt-get, install, --yes, --no-remove, --allow-downgrades, -o, DPkg::Lock::Timeout=120]
  dnf: {suffix: .rpm, argv: [dnf, install, --assumeyes]}
  dnf5: {suffix: .rpm, argv: [dnf, install, --assumeyes]}
  yum: {suffix: .rpm, argv: [yum, install, --assumeyes]}

# Ansible would take a relative path from the playbook's folder.
nvmepower_start_folder: "{{ lookup('env', 'PWD') }}"
nvmepower_results_path: "{{ [nvmepower_start_folder, nvmepower_results | expanduser] | path_join }}"
nvmepower_host_run: "{{ nvmepower_host_folder }}/{{ nvmepower_run.path | basename }}"
