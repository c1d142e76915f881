nvmepower(1)

# NAME

nvmepower - inspect, set and measure the power states of NVMe drives

# SYNOPSIS

*nvmepower* _COMMAND_ [_TARGET_] [_OPTIONS_]

# DESCRIPTION

An NVMe drive claims a maximum power and an entry and exit latency for each of
its power states, written PS0, PS1 and so on. *nvmepower* shows those claims and
the table by which the drive puts itself to sleep (APST), changes the state or
the table, and measures what waking really costs.

Nothing is written to a drive without *--destroy-data* and that drive's serial
number, and no setting is ever saved in it. Most commands need root for a real
drive; *list*, *link show*, *audit*, *capture* and *watch* do what they can without.

Options may stand anywhere, as *--name* _value_ or *--name*=_value_; *--* ends
them. In text output, "-" stands for a figure that is unreported or that the
samples do not support.

# TARGETS

_/dev/nvme0_, _/dev/nvme0n1_, _/dev/nvme0n1p2_, _/dev/ng0n1_
	A controller, namespace, partition or generic node, or a link to one. Each
	stands for its drive, which may be mounted.

*sim:*_NAME_, *sim:*_FILE.json_
	A simulated drive in virtual time, such as *sim:p31*. It needs no root and
	lasts for one command. Its results are labelled as simulated.

_FILE_, *-*
	For commands that only read: a capture, or the saved or pasted output of
	*smartctl*(8), *nvme*(1), *lspci*(8) or *dmesg*(1); *-* is standard input.
	_FILE_*#2* or _FILE_*#nvme1* chooses one of several drives. For *bench*,
	*suite*, *replay* and *prepare*, a file is a place to work.

# COMMANDS

*characterize* _TARGET_, *check* _RESULT_..., *report* _RESULT_..., *compare* _A_ _B_...
	Sign off a drive, and judge, present and compare saved results. See
	*nvmepower-characterize*(1), *nvmepower-check*(1), *nvmepower-report*(1) and
	*nvmepower-compare*(1).

*audit* [_TARGET_...], *capture* [_TARGET_], *watch* [_TARGET_], *tune* _TARGET_
	Find why a drive is not asleep, who wakes it, and the policy that suits it.
	See *nvmepower-audit*(1), *nvmepower-findings*(7), *nvmepower-capture*(1),
	*nvmepower-watch*(1) and *nvmepower-tune*(1).

*bench* _TARGET_, *suite* _NAME_ _TARGET_, *suite list*, *replay* _TRACE_ _TARGET_, *prepare* _TARGET_
	Speed, latency and energy under work. See *nvmepower-bench*(1),
	*nvmepower-suite*(1), *nvmepower-replay*(1) and *nvmepower-prepare*(1).

*wake-latency* _TARGET_
	Measures what waking from each state costs. Each timed read has a twin, with
	the same idle gap but the drive held awake; the wake cost is the difference.
	For each sleep state it prints the claimed exit latency, the median cost with
	its 95% confidence interval, p99, the maximum, the wakes over the claim, a
	verdict and a histogram. Trials that other I/O disturbed are dropped and
	counted. It only reads, and puts every setting back.

*sweep* _TARGET_
	Latency against idle time: whether the drive sleeps by itself as its APST
	table says. See *nvmepower-sweep*(1).

*entry-latency* _TARGET_
	The cost of a read that arrives while the drive is falling asleep. See
	*nvmepower-entry-latency*(1).

*ps transitions* _TARGET_
	Checks and times every pair of states. See *nvmepower-ps-transitions*(1).

*stress* _TARGET_
	Read-only sleep and wake cycles that look for hangs, link errors and changed
	data. See *nvmepower-stress*(1).

*link show* [_TARGET_], *link set* _TARGET_
	The PCIe link: speed, ASPM and LTR. See *nvmepower-link-show*(1) and
	*nvmepower-link-set*(1).

*idle* _TARGET_
	Power in each state and profile, and when sleeping pays. See
	*nvmepower-idle*(1).

*energy* _LOG_
	Energy from a power meter's log, alone or for each phase of a run. See
	*nvmepower-energy*(1).

*meter list*, *meter record*
	Live meters, and the energy of any application. See *nvmepower-meter*(1).

*thermal show*, *thermal set*, *permissive show*, *permissive set*
	See *nvmepower-thermal*(1) and *nvmepower-permissive*(1).

*list* [_TARGET_]
	Lists the controllers with their namespaces, model and firmware, and whether
	APST is on.

*info* _TARGET_
	Shows every power-state descriptor, and the power features: APST, permissive
	mode, thermal management and thresholds, RTD3 latencies and the host memory
	buffer.

*ps get* _TARGET_
	Shows the current power state.

*ps set* _TARGET_ _STATE_
	Puts the drive in _STATE_, written 3, PS3 or ps3, or given by *--ps*.

*apst show* _TARGET_
	Shows the drive's APST table beside the kernel's settings.

*apst plan* _TARGET_
	Shows the table that Linux would build, under both of its rules, and why it
	skips a sleep state. It changes nothing.

*apst set* _TARGET_
	Programs the table that *apst plan* shows for the same options, or the one in
	*--table*. Where the kernel refuses APST writes, it goes through PM QoS and
	the module parameters, and refuses a table that this route cannot express.

*apst off* _TARGET_
	Turns APST off.

*restore* [_TARGET_]
	Puts back what a killed measurement left changed, on one drive or on all,
	and removes the trace instance of a killed *watch*.

*ps set*, *apst set* and *apst off* change the drive on purpose. They say how to
undo the change and what will overwrite it; *restore* leaves it alone.

# OPTIONS

## Every command

*--json*
	Print one JSON document instead of text.

*-o*, *--output* _FILE_
	Also save the JSON document in _FILE_, atomically. The path is checked before
	anything is done.

*--overwrite*
	Let *--output* replace a file that has content.

*-h*, *--help*
	Show the commands, or one command's options and examples.

*--version*
	Show the version.

## wake-latency

*--ps* _STATES_
	Measure only these states, such as 4, PS4 or 0,3-4. May be repeated.

*--samples* _N_
	Trials per state, however long they take. By default 300, the fewest that
	support p99, or as many as fit in 25 s.

*--seed* _N_
	Fix the order of trials, the gaps and the blocks. By default the seed comes
	from the clock; every result shows it.

*--entry* *forced*|*apst*
	Send the drive to sleep by command (the default), or let its own timer do it.

*--attribute*
	Also split the delay among the CPU's idle exit, the link and the drive, by
	switching each in turn. What is left over arises only when they sleep
	together.

## Every measurement

*--profile* *current*|*active*|*desktop*|*laptop*|*all*
	The idle settings to measure under: as found (the default); APST and ASPM
	off; APST and L1 without its substates; everything on, L1.2 included; or the
	last three in turn. A profile that the platform cannot reach is reported so,
	and not measured.

*--meter* _SPEC_
	Sample a power meter meanwhile, and give each phase its power and energy. See
	*nvmepower-meter*(1). A simulated drive has its own, unless _SPEC_ is *none*.

*--marks* _DURATION_
	Start and end the run with read bursts at least this long, by which *energy*
	*--run* aligns a meter's log: four of its samples or more. *idle* always does,
	with 40ms by default.

## apst plan, apst set

These are the inputs of Linux's rule. One that is not given comes from the
machine or, for a saved report, from Linux's defaults. A bare number counts in
the option's unit. A value with a unit (ns, us, ms, s, min, h) must be whole in
the option's unit.

*--max-latency-us* _US_
	Skip states with a longer exit latency; 0 turns APST off.

*--primary-timeout-ms* _MS_, *--secondary-timeout-ms* _MS_
	Idle time before each tier. A primary timeout of 0 selects the rule of
	kernels before 5.14.

*--primary-tolerance-us* _US_, *--secondary-tolerance-us* _US_
	The longest entry plus exit latency of each tier.

## apst set

*--table* _SPEC_
	An exact table, in place of the options above: _FROM_:_TO_:_IDLE_ entries
	joined by commas, such as 0-2:3:100ms,3:4:2s; or *empty*.

## wake-latency, ps set, apst set

*--force*
	Allow a state that the kernel avoids on this drive, or that Linux's default
	policy or the machine's own limit would never allow a mounted drive. A faulty drive can drop off the bus
	in such a state.

# VERDICTS

These are *wake-latency*'s. The link's advertised exit time is added to the
claim. The first that fits holds. Only *exceeds* is a failure.

*operational*
	A read does not leave this state. Its read latency is given instead.

*unreported*
	The drive claims an exit latency of 0.

*exceeds*
	The median's interval lies above the claim, or clearly more than 1% of wakes
	pass it.

*no-wake*
	Even after long gaps, waking costs next to nothing. The drive may not have
	slept; only a power meter can tell.

*within*
	The median's interval lies below the claim.

*inconclusive*
	None of the above.

# EXIT STATUS

*0*
	Done, and nothing failed.

*1*
	Done, and a verdict or limit failed, the audit warned, or a comparison found
	a regression.

*2*
	It could not be done, or its result could not be printed or saved. The
	samples taken so far are still printed and saved.

*3*
	Nothing failed, but a limit could not be judged.

# SIGNALS

During a command that measures or changes, INT, TERM, HUP, QUIT, PIPE, USR1,
USR2, ALRM, XCPU and XFSZ cancel the work. The program restores the machine,
saves and prints the samples so far, and then ends by that signal. It waits at
most 5 s for a blocked output. A signal that it inherited as ignored stays
ignored, and Ctrl-Z takes effect only once the machine is restored.

After KILL or a crash, *nvmepower restore* or the next measurement puts the
settings back, from a journal under _/run_.

# ENVIRONMENT

*NO_COLOR*
	If set and not empty, there is no colour. Colour and progress appear only on
	a terminal, and not if *TERM* is dumb.

*LC_ALL*, *LC_CTYPE*, *LANG*
	Plots are ASCII outside UTF-8 locales. Numbers always use a decimal point.

# EXAMPLES

Try it without a drive:

	nvmepower wake-latency sim:p31

Take 1000 trials of PS4, and keep the samples:

	sudo nvmepower wake-latency /dev/nvme0 --ps 4 --samples 1000 -o ps4.json

See which states Linux would use under a tighter latency limit:

	sudo smartctl -a /dev/nvme0 | nvmepower apst plan - --max-latency-us 5.5ms

# SEE ALSO

*nvme*(1), *smartctl*(8)
