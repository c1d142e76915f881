nvmepower-watch(1)

# NAME

nvmepower-watch - see an NVMe drive's idle gaps, and which processes wake it

# SYNOPSIS

*nvmepower watch* [_TARGET_] [_OPTIONS_]

# DESCRIPTION

Looks on without touching the drive. It shows a histogram of the idle gaps, an
estimate of the time in each power state, and each process that sent commands:
what it sent, how often that ended a gap long enough for sleep, and its period
where it is regular. SMART polls and hwmon temperature reads are told apart.
_TARGET_ may be left out on a machine with one drive.

It uses the kernel's tracepoints in a trace instance of its own, which it
removes on exit. One that *kill -9* left is removed by the next watch, or by
*nvmepower restore*. Events that the kernel drops are counted.

Without root, under lockdown or without tracefs it says so, and samples block
statistics every 100 ms. Those show no admin commands, processes or short gaps.

# OPTIONS

*--time* _DURATION_
	How long to watch, from 1ms to 720h; by default 1min. Ctrl-C ends the watch
	early, with a complete result. A period shows after four visits.

*--drive* _FILE_
	A saved report of this drive, such as *smartctl -i -c* prints. With it the
	estimate names power states; without it, the kernel's two tiers.

*--json*, *-o* _FILE_, *--overwrite*
	See *nvmepower*(1).

# EXIT STATUS

0, or 2 if the watch could not be done. After a signal it prints and saves its
result, and then ends by that signal.

# EXAMPLES

```
nvmepower watch sim:p31
sudo nvmepower watch /dev/nvme0 --time 2h --drive smartctl.txt -o watch.json
```

# SEE ALSO

*nvmepower*(1), *nvmepower-sweep*(1)
