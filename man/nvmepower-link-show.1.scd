nvmepower-link-show(1)

# NAME

nvmepower-link-show - show a drive's PCIe link and its power states

# SYNOPSIS

*nvmepower link show* [_TARGET_] [*--json*] [*-o* _FILE_]

# DESCRIPTION

Shows both ends of each PCIe link between a drive and its root port, through
switches and Intel VMD: speed, width, L0s, L1, the four L1 substates, ClockPM,
exit latencies, LTR and the L1.2 timings. It also gives the machine's ASPM
policy, and says whether Linux controls ASPM on the drive's link.

Without _TARGET_ it shows every drive. It sends no NVMe command and changes
nothing, but reading the registers wakes the link.

Only root can read the registers. Other users see the speed, the width and the
kernel's view of the states.

_TARGET_ may be a capture, a dump, or *-* for standard input. A dump is the
output of *lspci -vv* or *lspci -xxxx*, run as root, or a copy of a function's
_config_ file in sysfs. It may be quoted, wrapped, abridged or among other text;
what it leaves out is unknown. Each NVMe function in it is shown with the ports
above it; if there is none, every PCIe link is. *lspci -xxx* omits the
substates, and *lspci -x* the whole link.

# OUTPUT

*LINK*
	What the two ends allow together. "on" is permission to enter a state, and
	does not show that the link ever does.

*DEVICE*, *PORT*
	Each end's own registers.

*SYSFS*
	What the kernel believes it has enabled.

"supported" means that an excerpt does not show whether the state is on. A dash
is unknown or does not apply. A row of nothing but dashes is left out.

# EXIT STATUS

0, also for a drive that has no PCIe link. 2 if a drive's config space is
malformed or reads as all ones, or if a dump cannot be read or shows no link.

# EXAMPLES

```
sudo nvmepower link show /dev/nvme0
sudo lspci -vv > dump.txt; nvmepower link show dump.txt
```

# SEE ALSO

*nvmepower*(1), *nvmepower-link-set*(1), *lspci*(8)
