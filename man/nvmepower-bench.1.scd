nvmepower-bench(1)

# NAME

nvmepower-bench - speed, latency and MB/s per watt of one workload

# SYNOPSIS

*nvmepower bench* _TARGET_ [_OPTIONS_]

# DESCRIPTION

Runs one workload, and gives IOPS, MB/s, latency percentiles, speed against
time, temperature and the host's CPU time per I/O. With a meter it adds W, J/GB,
MB/s/W and kIOPS/W. MB is a million bytes.

_TARGET_ is a drive, *sim:*_NAME_ or a file. A file that does not exist is made,
filled if it is to be read, and removed at the end.

By default it only reads. A drive answers for a blank block without reading its
flash, so the run warns when it finds any: see *nvmepower-prepare*(1).

In a _SIZE_, k, M, G and T are powers of 1024, and kB to TB powers of 1000.

# OPTIONS

*--pattern* _NAME_
	*randread* (the default), *randwrite* or *randrw*; or in sequence, *read*,
	*write*, *rw* or *trim*. A sequence wraps round at the end of the span.

*--read-percent* _N_
	The share of reads in *randrw* and *rw*. The default is 50.

*--bs* _SIZE_
	The size of each I/O: a multiple of the target's block size, up to 16M. The
	default is 4k for a random pattern, and else 128k.

*--qd* _N_
	I/Os in flight on each thread, up to 512. The default is 1, or 32 with
	*--rate*.

*--threads* _N_
	Threads, up to 16, each with its own queue. The default is 1.

*--span* _SIZE_, *--span-offset* _SIZE_
	The part of the target to use, cut to whole I/Os. The default is all that
	follows the offset, or 1G of a new file.

*--time* _DURATION_, *--size* _SIZE_
	End after this time, or this much I/O on all threads together, whichever
	comes first. With neither, the run lasts 10s.

*--burst* _SIZE_, *--duty* _SHARE_
	Rest after each burst, so that bursts take this share of the time: *20%* or
	*0.2*. Speed is that within the bursts; energy includes the rests.

*--rate* _IOPS_
	Start I/Os at this fixed rate, such as *5000* or *20k*, on all threads
	together. Latency counts from when each was due. A run that falls 2 s
	behind ends with a warning. Not with *--burst*.

*--destroy-data* _SERIAL_
	Allow writes and trims on the drive with this serial number. *Its data is
	lost.* It is refused while the drive is mounted or otherwise in use.

*--overwrite-target*
	Allow writes and trims in a file that exists.

*--meter* _SPEC_, *--marks* _DURATION_
	Sample a live meter, or mark the run so that *nvmepower energy* _LOG_
	*--run* _FILE_ can add power from a meter's log later.

*--seed* _N_, *--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if the run was done, 2 if not. After an I/O error, the figures so far are
still given.

# EXAMPLES

```
nvmepower bench /dev/nvme0 --pattern read --qd 8 --meter rapl
nvmepower bench /dev/nvme0 --burst 32M --duty 20% --size 1G
nvmepower bench scratch.bin --pattern randrw --read-percent 70 --rate 20k
```

# SEE ALSO

*nvmepower*(1), *nvmepower-prepare*(1), *nvmepower-suite*(1),
*nvmepower-energy*(1)
