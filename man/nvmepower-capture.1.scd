nvmepower-capture(1)

# NAME

nvmepower-capture - save a machine's NVMe power settings for a bug report

# SYNOPSIS

*nvmepower capture* [_TARGET_] [_OPTIONS_]

# DESCRIPTION

Records what every drive, or only _TARGET_, its link and the kernel say about
power, as one JSON file. It changes nothing, though its queries wake a sleeping
drive. Without root it records what it can, and says what is missing.

Serial numbers, UUIDs, NQNs, network addresses and the host name are masked. Of
the kernel's log it keeps the lines on NVMe, PCIe, ASPM and suspend, the release
and the command line; of the processes, those known to poll drives.

*audit*, *list*, *info*, *ps get*, *apst show*, *apst plan*, *link show*,
*thermal show* and *permissive show* take the file as their target, on any
machine and in every later release. _FILE_*#nvme1* or _FILE_*#2* chooses one of
several drives. A command that changes or measures refuses it.

# OPTIONS

*-o* _FILE_
	Saves the capture. Without this or *--json*, only a summary is printed.

*--json*, *--overwrite*
	See *nvmepower*(1).

# EXIT STATUS

0, even if parts are missing; 2 if nothing could be captured or saved.

# EXAMPLES

```
sudo nvmepower capture -o capture.json
nvmepower audit capture.json
nvmepower apst show capture.json#nvme1
```

# SEE ALSO

*nvmepower*(1), *nvmepower-audit*(1), *nvmepower-capture*(5)
