nvmepower-suite(5)

# NAME

nvmepower-suite - a file of workload steps

# DESCRIPTION

A suite is a JSON object that lists parts, each a list of workload steps.
*nvmepower suite* takes a name with a */* or a *.* for such a file. Its schema
is *suite-file.schema.json*: see *nvmepower-result*(5).

An unknown key or a bad value is an error that names its place. The limits are 1
MiB, 64 parts and 10,000 steps.

# KEYS

## Keys of a suite

*name*, *title*, *parts*
	A name is made of small letters, digits, *-* and *\_*. The title is
	optional.

*defaults*
	Step keys for measured steps that lack them. Preparing steps take only
	*span* and *write_cache*.

*variants*
	Named sets of defaults, over the suite's own. The first is the default.

*trace*
	The trace for *replay* steps.

*$schema*
	For editors; nvmepower ignores it.

## Keys of a part

*name*, *title*, *defaults*
	As above; these defaults win over all others.

*prepare*, *steps*
	Steps that come first and are not measured, then the measured ones.

*analysis*
	Its summary: *table* (default), *depth*, *mix*, *block-size*, *span*,
	*rate*, *fill*, *trim*, *wear*, *thermal*, *states*, *rounds*, *saturation*,
	*act*, *retention* or *replay*. docs/suite-results.md explains each.

*track*
	For *rounds*: up to 8 of {*figure*, *read_percent*, *block*}, where *figure*
	is *iops*, *throughput* or *latency*. *steps* repeats until all are steady.

*until*
	Ends the part at the first step that is *overloaded*, or that *act-passes*.

*continuous*
	Whether a stop spoils it. By default it does if the part has a purge, or a
	preparing step that is not optional.

*part_per_block*
	Makes one part for each *block* of the defaults.

## Keys of a step

*action*
	*io* (default), *idle* (for *time*), *purge* or *replay*.

*pattern*
	*read*, *write*, *rw* or *trim*, or one of them after *rand*.

*read_percent*
	For *rw* and *randrw*; 50 by default.

*block*, *qd*, *threads*
	4k, 1 and 1 by default. *qd* is each thread's.

*spread*
	*qd* is the total instead, shared evenly by up to *threads*.

*span*, *offset*
	A size such as *"16GB"*, or a share of the capacity such as *"75%"*. By
	default, all of it.

*time*, *bytes*
	The step ends at the first of them, and needs one. *bytes* is a size, a
	share or *"span"*.

*burst*, *duty*
	Bursts of this size, busy for this share of the time.

*rate_iops*, *multiple*, *max_lag*
	Open loop at the rate times the multiple. Falling *max_lag* behind ends the
	step.

*beside*
	Up to three more jobs at the same time. Each has the step's keys under its
	own, and one thread by default.

*idle_after*
	A duration, or *"same"* for as long as the step took.

*data*
	*random* (default), *zeros*, or *known*, which reads are checked against.

*interval*, *intervals*
	A point of the time series for each duration, or so many over *bytes* (one
	thread only).

*ps*, *link_generation*
	A number or *"each"*. It holds to the end of the part, which returns to PS0
	and the link speed found.

*write_cache*
	*true* or *false*. It holds to the end of the suite.

*max_gap*
	For *replay*: longer gaps are cut to this.

*role*, *optional*
	*"role": "prepare"* keeps a step from being measured. An optional step is
	skipped without leave to write.

*pass*, *fill_percent*
	Labels for the analysis.

*steps*
	Makes this a group, whose keys hold for the steps in it.

# LISTS AND RANGES

Any value but *action* and *role* may be a list, and numbers may be a range such
as *{"from": 100, "to": 0, "by": -10}*, alone or in a list. A step stands for
every combination. The key that is written first changes slowest, and defaults
come last.

# EXAMPLE

```
{"name": "database",
 "parts": [{"name": "pages", "analysis": "depth", "steps": [
   {"pattern": "randread", "block": "16k", "qd": [1, 2, 4], "time": "30s"}]}]}
```

# SEE ALSO

*nvmepower*(1), *nvmepower-suite*(1), *nvmepower-bench*(1)
