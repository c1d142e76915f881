nvmepower-suite(1)

# NAME

nvmepower-suite - a whole test suite: speed, latency and efficiency

# SYNOPSIS

*nvmepower suite* _SUITE_ _TARGET_ [_OPTIONS_]

*nvmepower suite list*

# DESCRIPTION

Runs a built-in suite, or the JSON file _FILE_ if the word holds a / or a dot,
on a drive or a file. *suite list* names the built-in ones: burst, sustained,
mixed, fill, working-set, qd-sweep, rate-sweep, trim, wear, thermal, states,
pts-iops, pts-tp, pts-lat, pts-wsat, act, retention-write, retention and replay.

*Parts that write destroy the data.* Without leave to write, a suite runs the
parts that only read and lists the others. Many suites take hours and write
terabytes, so try *--dry-run* first.

# OPTIONS

*--dry-run*
	Give the steps, their time and the bytes written, and run nothing. It needs
	no serial number.

*--destroy-data* _SERIAL_
	Allow writing to, trimming and formatting the drive with this serial number.

*--overwrite-target*
	Allow writing into a file that exists.

*-o* _FILE_, *--resume*
	The result is saved to _FILE_ as the run goes. *--resume* continues it, on
	the same drive and with the same options. A part that a pause would spoil
	starts again.

*--scale* _FACTOR_
	Shrink the capacity, spans, amounts and times, by 1e-9 to 1. The result says
	so. A purge still erases the whole drive.

*--capacity* _SIZE_
	Use this much of the target, before scaling. The default is all of a drive.
	A file stands for a drive of 64GB, or of its own size if that is more.

*--variant* _NAME_
	For the pts suites, client (the default) or enterprise.

*--threads* _LIST_, *--qd* _LIST_, *--bs* _LIST_
	Replace the suite's threads, queue depths or block sizes in every measured
	step, as in *--bs 512,4k,1M*.

*--trace* _TRACE_, *--max-gap* _DURATION_
	For replay: the trace (default synthetic:heavy), and the longest gap in it
	(default 25ms; *none* keeps every gap).

*--first-run* _FILE_
	For retention: the saved result of retention-write, to show beside it.

*--raw*
	Set the link's speed through its registers where the kernel offers no way.
	It never allows a write.

*--seed*, *--meter*, *--marks* and the output options are as in *nvmepower*(1).

# SUITE FILES

See *nvmepower-suite*(5).

# EXIT STATUS

0 when it is done, even with parts left out; 1 if a part's verdict failed; 2 if
it could not be done or no part was left.

# SEE ALSO

*nvmepower*(1), *nvmepower-bench*(1), *nvmepower-replay*(1),
*nvmepower-suite*(5)
