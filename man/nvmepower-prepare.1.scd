nvmepower-prepare(1)

# NAME

nvmepower-prepare - write a span, so that later reads find data

# SYNOPSIS

*nvmepower prepare* _TARGET_ [_OPTIONS_]

# DESCRIPTION

Writes the start of a drive or a file once, in sequence, with incompressible
data. A drive answers for a blank block without reading its flash, so a reading
workload means little until its span has been written.

A file that does not exist is made, and stays. One that exists keeps its size.

# OPTIONS

*--span* _SIZE_
	How much to write, cut to whole sectors. The default is 64GB, all of a
	smaller target, or 1G of a new file.

*--destroy-data* _SERIAL_
	Allow writing to the drive with this serial number. *Its data is lost.* It
	is refused while the drive is mounted or otherwise in use.

*--overwrite-target*
	Allow writing into a file that exists.

*--meter* _SPEC_, *--marks* _DURATION_
	As in *nvmepower-bench*(1).

*--seed* _N_, *--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if the whole span was written, 2 if not.

# SEE ALSO

*nvmepower*(1), *nvmepower-bench*(1), *nvmepower-suite*(1)
