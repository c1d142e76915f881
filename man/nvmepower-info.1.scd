nvmepower-info(1)

# NAME

nvmepower-info - show the power states that an NVMe drive claims

# SYNOPSIS

*nvmepower info* _TARGET_ [_OPTIONS_]

# DESCRIPTION

Shows every power-state descriptor, and the power features: APST, permissive
mode, thermal management and thresholds, RTD3 latencies and the host memory
buffer. _TARGET_ may be a capture, or the saved output of *smartctl*(8) or of
*nvme id-ctrl*.

# OPTIONS

*--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if done, 2 if it could not be done.

# EXAMPLES

```
sudo nvmepower info /dev/nvme0
sudo smartctl -a /dev/nvme0 | nvmepower info -
```

# SEE ALSO

*nvmepower*(1), *nvmepower-list*(1), *nvmepower-apst*(1)
