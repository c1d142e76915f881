# Compares a `link show` document with the text of `lspci -D -n -vv`, given as $lspci. Gives
# {ends, differences}: the addresses that were compared, and every field that is not the same.
# Further documents, of single functions, have only their fields compared.

def find($pattern): (capture($pattern) | .v) // null;
def number($pattern): find($pattern) | if . then tonumber else null end;
def flag($pattern): find($pattern + "(?<v>[+-])") | if . then . == "+" else null end;
def from_ns($pattern): number($pattern + "(?<v>[0-9]+)ns") | if . then . / 1000 else null end;
def us($pattern): number($pattern + "=(?<v>[0-9]+)us");
def generation($pattern):
  find($pattern + " (?<v>[0-9.]+)GT/s") | {"2.5": 1, "5": 2, "8": 3, "16": 4, "32": 5, "64": 6}[. // ""];

# A register's line, with those that continue it.
def register($name): find("\n\t\t" + $name + ":(?<v>.*(\n\t\t\t.*)*)") // "";

def latency($state):
  find("Latency.* " + $state + " (?<v>unlimited|<[0-9]+[nu]s)")
  | if . == null then null
    else {max_us: (from_ns("<") // number("(?<v>[0-9]+)us")), unlimited: (. == "unlimited")} end;

def expected:
  register("LnkCap") as $cap | register("LnkCtl") as $ctl | register("LnkSta") as $sta
  | register("L1SubCap") as $subcap | register("L1SubCtl1") as $subctl
  | def basic($name): {
      supported: ($cap | test("ASPM [^,]*" + $name)), enabled: ($ctl | test("ASPM [^;]*" + $name))};
    def substate($name): {
      supported: ($subcap | flag($name) and flag("L1_PM_Substates")),
      enabled: ($subctl | flag($name) // false)};
  {
    address: find("^(?<v>\\S+)"),
    type: (find("Express \\(v.\\) (?<v>[A-Za-z ]*(Port|Endpoint))") | ascii_downcase),
    vendor_id: find("^\\S+ \\S+ (?<v>....)"),
    device_id: find("^\\S+ \\S+ ....:(?<v>....)"),
    d_state: number("Status: D(?<v>[0-3])"),
    generation: ($sta | generation("Speed")),
    width: ($sta | number("Width x(?<v>[0-9]+)")),
    max_generation: ($cap | generation("Speed")),
    max_width: ($cap | number("Width x(?<v>[0-9]+)")),
    target_generation: generation("Target Link Speed:"),
    common_clock: ($ctl | flag("CommClk")),
    training: ($sta | flag("Train")),
    states: {
      l0s: basic("L0s"), l1: basic("L1"),
      l1_1: substate("ASPM_L1.1"), l1_2: substate("ASPM_L1.2"),
      pcipm_l1_1: substate("PCI-PM_L1.1"), pcipm_l1_2: substate("PCI-PM_L1.2"),
      clock_pm: {supported: ($cap | flag("ClockPM")), enabled: ($ctl | flag("ClockPM"))}
    },
    l0s_exit: ($cap | latency("L0s")),
    l1_exit: ($cap | latency("L1")),
    l0s_acceptable: (register("DevCap") | latency("L0s")),
    l1_acceptable: (register("DevCap") | latency("L1")),
    ltr: {
      supported: (register("DevCap2") | flag(" LTR") // false),
      enabled: (register("DevCtl2") | flag(" LTR") // false),
      max_snoop_us: from_ns("Max snoop latency: "),
      max_no_snoop_us: from_ns("Max no snoop latency: ")
    },
    l1_2: {
      threshold_us: from_ns("LTR1.2_Threshold="),
      power_on_us: us("T_PwrOn"),
      needed_power_on_us: us("PortTPowerOnTime"),
      common_mode_us: us("T_CommonMode"),
      needed_common_mode_us: us("PortCommonModeRestoreTime")
    }
  };

def text_of($address): $lspci | split("\n\n")[] | select(startswith($address));

def field_differences:
  del(.config_bytes) as $ours | (text_of(.address) | expected) as $theirs
  | ($ours + $theirs | keys[]) as $key | select($ours[$key] != $theirs[$key])
  | {address, $key, ours: $ours[$key], lspci: $theirs[$key]};

def pairing_differences:
  select(.device) | (.device.address | split(":")[1]) as $bus
  | (first($lspci | split("\n\n")[] | select(test("secondary=" + $bus)) | find("^(?<v>\\S+)")) // null) as $port
  | select($port != .port.address) | {address: .device.address, ours: .port.address, lspci: $port};

[.devices[].links[]] as $links
| [(., inputs) | .devices[].links[] | .device, .port | values] as $ends
| {ends: [$ends[].address], differences: [($ends[] | field_differences), ($links[] | pairing_differences)]}
