nvmepower-quirks(5)

# NAME

nvmepower-quirks - rules for drives that need special care

# DESCRIPTION

A quirk file is a JSON object of up to 1 MiB, whose rules add to the built-in
ones. An unknown key, or a value that no drive can have, is an error. Its schema
is *quirks-file.schema.json*: see *nvmepower-result*(5).

It is read from */usr/share/nvmepower/quirks/\*.json* and
*/etc/nvmepower/quirks/\*.json*, or from the same places under the build's
prefix. *NVMEPOWER_DATA_DIR* names other folders in place of the two *nvmepower*
ones, separated by colons.

# KEYS

*rules[]*
	Each has a *quirk*, at least one condition, and perhaps a *note*.

*source*
	Optional: where the rules come from.

*in_kernel*
	*true* if this machine's kernel has these rules too; the default is *false*.

*A quirk file does not change the kernel.* By default it only restrains
nvmepower: *ps set*, *apst set*, *thermal set* and the measurements need
*--force* to go against it, and *tune* proposes no such state. The kernel's own
APST table may still lead there. With *in_kernel*, the quirk also counts as the
kernel's in *info*, *apst plan* and *audit*.

# QUIRKS

What each avoids:

*no_deepest_ps*
	The deepest power state.

*no_apst*
	Every sleep state.

*no_temp_thresh_change*
	Changing a temperature threshold.

*no_secondary_temp_thresh*
	The thresholds of sensors other than the composite one.

*simple_suspend*, *force_no_simple_suspend*
	Nothing: they tell *audit* how the kernel suspends the drive, and need
	*in_kernel*.

# CONDITIONS

A rule matches when all of its conditions hold. A condition is one value or a
list of alternatives, compared whole and with case. A saved report lacks some of
these facts, and a rule that asks for one of them does not match it.

*pci_vendor*, *pci_device*
	Four lower-case hex digits, as *lspci -n* shows; a device needs its vendor.

*identify_vendor*
	The same, from Identify Controller.

*model*, *firmware*
	As *nvmepower info* shows them.

*system_vendor*, *product_name*, *board_vendor*, *board_name*
	From */sys/class/dmi/id*, where the first is *sys_vendor*.

*bus*
	*pci*.

# EXAMPLE

```
{"rules": [{"quirk": "no_apst", "model": "SHGP31-1000GM-2"}]}
```

# SEE ALSO

*nvmepower*(1), *nvmepower-audit*(1), *nvmepower-tune*(1)
