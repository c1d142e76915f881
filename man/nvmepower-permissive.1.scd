nvmepower-permissive(1)

# NAME

nvmepower-permissive - show or switch an NVMe drive's permissive mode

# SYNOPSIS

*nvmepower permissive show* _TARGET_ [_OPTIONS_]

*nvmepower permissive set* _TARGET_ *on*|*off* [_OPTIONS_]

# DESCRIPTION

In non-operational power state permissive mode (feature 11h), a sleeping drive
may exceed its state's power for background work. With the mode off, that work
may wait, and slow later I/O.

*permissive set* reads the change back and prints the command that undoes it.
Nothing is saved in the drive, so a controller reset or a reboot ends the
change, unless the firmware keeps it.

# OPTIONS

*--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if done, 2 if it could not be done.

# SEE ALSO

*nvmepower*(1), *nvmepower-thermal*(1)
