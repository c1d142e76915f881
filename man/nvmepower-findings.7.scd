nvmepower-findings(7)

# NAME

nvmepower-findings - what each finding of nvmepower audit means

# DESCRIPTION

*nvmepower-audit*(1) runs every rule on every drive. A rule passes, gives
findings, has no meaning for the drive, or is *unchecked* because the input
cannot tell. The ids below do not change between versions.

*error*
	The drive or its link has failed, or is set up in a way that can fail.

*warning*
	Power is being lost, or a setting is unsafe.

*info*
	Worth knowing, but small, intended or beyond remedy. It does not change the
	exit status.

# THE DRIVE AND ITS APST TABLE

With APST (autonomous power state transitions), the drive follows a table that
Linux gives it: after so long idle in one state, go to another.

# THE LINK

With ASPM (active state power management), the PCIe link rests in L1 or in its
substates L1.1 and L1.2. Many drives reach their lowest power only in L1.2.

# THE MACHINE

These rules read the kernel's log, its settings and the list of processes.

# SEE ALSO

*nvmepower*(1), *nvmepower-audit*(1)
