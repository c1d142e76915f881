nvmepower-list(1)

# NAME

nvmepower-list - list NVMe controllers and their namespaces

# SYNOPSIS

*nvmepower list* [_TARGET_] [_OPTIONS_]

# DESCRIPTION

Lists this machine's controllers, or only _TARGET_, with their namespaces, model
and firmware, and whether APST is on. Without root the drive cannot be asked, so
APST is given by the kernel's setting, and marked.

# OPTIONS

*--json*, *-o* _FILE_, *--overwrite*
	As in *nvmepower*(1).

# EXIT STATUS

0 if done, 2 if it could not be done.

# EXAMPLES

```
nvmepower list
```

# SEE ALSO

*nvmepower*(1), *nvmepower-info*(1)
