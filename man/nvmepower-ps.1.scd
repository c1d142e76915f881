nvmepower-ps(1)

# NAME

nvmepower-ps - show or set an NVMe drive's power state

# SYNOPSIS

*nvmepower ps get* _TARGET_ [_OPTIONS_]

*nvmepower ps set* _TARGET_ _STATE_ [_OPTIONS_]

# DESCRIPTION

*ps get* asks the drive which power state it is in. Some drives wake to answer.

*ps set* puts the drive in _STATE_, written 3, PS3 or ps3. An operational state
caps the drive's power; the next I/O ends a non-operational one. It says how to
undo the change and what will overwrite it; *restore* leaves it alone.

# OPTIONS

*--ps* _STATE_
	For *ps set*: another way to give _STATE_.

*--force*
	For *ps set*: as in *nvmepower*(1).

*--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if done, 2 if it could not be done.

# EXAMPLES

```
sudo nvmepower ps set /dev/nvme0 PS2
```

# SEE ALSO

*nvmepower*(1), *nvmepower-info*(1), *nvmepower-ps-transitions*(1)
