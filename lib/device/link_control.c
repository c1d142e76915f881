#include "device/link_control.h"

#include <string.h>

#include "device/link_policy.h"
#include "result/field.h"

#define SETTING "the PCIe link's ASPM states"
#define FULL_POLICY "powersupersave"

/* One call's work. */
struct switching {
    struct nvmepower_device *device;
    struct link_vetoes *vetoes;
    bool insists;
    unsigned registers;          /* the states that they showed at first */
    char policy[ATTRIBUTE_SIZE]; /* in force */
    struct link_files files;     /* kept up to date */
};

unsigned link_entry_states(const json_t *entry, const char *key)
{
    return (unsigned)json_integer_value(json_object_get(entry, key)) & PCIE_ALL_STATES;
}

/* What a policy enables on any link; 0 also for the firmware's choice, which is unknown. */
static unsigned policy_states(const char *policy)
{
    if (strcmp(policy, FULL_POLICY) == 0)
        return PCIE_ALL_STATES;
    return strcmp(policy, "powersave") == 0 ? PCIE_L0S | PCIE_L1 | PCIE_CLOCK_PM : 0;
}

static int record_first_values(struct switching *self)
{
    struct nvmepower_device *device = self->device;
    bool agree = self->registers == link_states_in_effect(self->files.on);

    if (journal_has(&device->journal, SETTING))
        return 0;
    if (!agree)
        context_notice(device->context,
                       "%s: its link's registers differ from Linux's record of them, as after "
                       "setpci or --raw; Linux will overwrite them, and only its record can be "
                       "restored",
                       device->name);
    return journal_record(&device->journal, LINK_STATES_KIND, SETTING,
                          json_pack("{si sb ss si si}", "on", (int)self->files.on, "in_registers",
                                    agree, "policy", self->policy, "vetoed", 0, "lifted", 0));
}

/* Adds to the journal's list of the states that may have been "vetoed" or "lifted". */
static int record_states(struct switching *self, const char *key, unsigned states)
{
    struct journal *journal = &self->device->journal;
    unsigned known = link_entry_states(journal_find(journal, SETTING), key);

    return states & ~known ? journal_amend(journal, SETTING, key, json_integer(known | states)) : 0;
}

static int write_files(struct switching *self, unsigned states, bool value)
{
    int error = link_files_write(self->device, states, value);

    return error ? error : link_files_read(self->device, &self->files);
}

/* The veto on L1 covers the substates. */
static unsigned files_to_veto(unsigned states)
{
    return states & PCIE_L1 ? states & ~(unsigned)PCIE_SUBSTATES : states;
}

static int veto(struct switching *self, unsigned states)
{
    struct link_vetoes *vetoes = self->vetoes;
    unsigned unsure = 0;
    char labels[PCIE_STATES_TEXT_SIZE];

    if (!states)
        return 0;
    if (states & PCIE_L1) {
        unsigned off = self->files.present & PCIE_SUBSTATES & ~self->files.on & ~vetoes->ours;

        vetoes->foreign |= off & policy_states(self->policy);
        unsure = off & ~vetoes->foreign;
    }
    if (unsure)
        context_notice(self->device->context,
                       "%s: switching L1 off also vetoes %s, off already; as Linux does not show "
                       "vetoes, an older one that the policy now hides cannot be restored",
                       self->device->name, pcie_states_text(unsure, labels));

    int error = record_states(self, "vetoed", states | unsure);
    if (error)
        return error;
    vetoes->ours |= states | unsure;
    vetoes->unsure |= unsure;
    return write_files(self, files_to_veto(states), false);
}

static int lift_own_vetoes(struct switching *self, unsigned states)
{
    struct link_vetoes *vetoes = self->vetoes;
    unsigned unsure = states & vetoes->unsure;

    states &= vetoes->ours;
    if (!states)
        return 0;
    vetoes->ours &= ~states;
    vetoes->unsure &= ~states;

    int error = write_files(self, states, true);
    /* It was off before our veto, under this same policy, so someone else had vetoed it. */
    unsigned foreign = error ? 0 : unsure & self->files.on;
    vetoes->foreign |= foreign;
    return foreign ? write_files(self, foreign, false) : error;
}

static int lift_any_vetoes(struct switching *self, unsigned states)
{
    char labels[PCIE_STATES_TEXT_SIZE];

    if (!states)
        return 0;
    context_notice(self->device->context,
                   "%s: lifting any veto on %s, whether an earlier command or a driver set it",
                   self->device->name, pcie_states_text(states, labels));

    int error = record_states(self, "lifted", states);
    return error ? error : write_files(self, states, true);
}

/* To the mildest policy that enables `target`, unless the one in force does. */
static int raise_policy(struct switching *self, unsigned target)
{
    const char *policy = target & PCIE_SUBSTATES ? FULL_POLICY : "powersave";

    if (!(target & ~self->files.on & ~policy_states(self->policy)))
        return 0;

    int error = link_policy_change(self->device, policy);
    if (error)
        return error;
    format_text(self->policy, sizeof(self->policy), "%s", policy);
    self->vetoes->unsure = 0;
    return link_files_read(self->device, &self->files);
}

static int refuse_vetoed(struct switching *self, unsigned states)
{
    char labels[PCIE_STATES_TEXT_SIZE];

    return context_fail(self->device->context, -ENOTSUP,
                        "%s: Linux keeps %s off, as a driver or an earlier command has vetoed it; "
                        "%s",
                        self->device->name, pcie_states_text(states, labels),
                        self->insists ? "--raw writes the registers regardless"
                                      : "`nvmepower link set` lifts a veto");
}

static int switch_files(struct switching *self, unsigned target)
{
    struct link_vetoes *vetoes = self->vetoes;
    int error = record_first_values(self);

    if (!error && !(target & vetoes->foreign))
        error = lift_own_vetoes(self, target);
    if (!error && (target & vetoes->foreign))
        return refuse_vetoed(self, target & vetoes->foreign);
    if (!error && self->insists)
        error = lift_any_vetoes(self, target & ~self->files.on);
    if (!error)
        error = raise_policy(self, target);
    if (error)
        return error;

    unsigned missing = files_to_veto(target & ~self->files.on);
    vetoes->foreign |= missing;
    return missing ? refuse_vetoed(self, missing) : veto(self, self->files.on & ~target);
}

/* A refusal leaves the link and the policy as this call found them. */
static int step_back(struct switching *self, const struct switching *before)
{
    struct nvmepower_device *device = self->device;
    char cause[MESSAGE_SIZE];

    format_text(cause, sizeof(cause), "%s", nvmepower_context_error(device->context));

    int error = link_policy_revert(device, before->policy);
    format_text(self->policy, sizeof(self->policy), "%s", before->policy);
    if (!error)
        error = link_files_read(device, &self->files);
    if (!error)
        error = lift_own_vetoes(self, before->files.on);
    if (!error && !self->insists)
        error = veto(self, self->files.on & ~before->files.on);
    return error ? error : context_fail(device->context, -ENOTSUP, "%s", cause);
}

static int require_files(const struct switching *self, unsigned states)
{
    const struct nvmepower_device *device = self->device;
    char labels[PCIE_STATES_TEXT_SIZE];

    if (!self->files.present)
        return context_fail(device->context, -ENOTSUP,
                            "%s: Linux does not control ASPM on this link, as the firmware keeps "
                            "it or pcie_aspm=off is set; look in the firmware's setup, or use "
                            "`nvmepower link set --raw`",
                            device->name);
    if (states & ~self->files.present)
        return context_fail(device->context, -ENOTSUP,
                            "%s: Linux offers no switch for %s, which it rules out where the exit "
                            "is slower than the drive accepts, or for L1.2 without LTR; "
                            "`nvmepower link show` gives those",
                            device->name, pcie_states_text(states & ~self->files.present, labels));
    return 0;
}

int link_require(struct nvmepower_device *device, const struct link_status *status)
{
    if (!status->present)
        return context_fail(device->context, -ENOTSUP,
                            "%s: has no PCIe link that this machine can see; `nvmepower link show` "
                            "says why",
                            device->name);
    return 0;
}

int link_choose_states(struct nvmepower_device *device, const struct link_status *status,
                       unsigned mask, unsigned wanted, unsigned *target)
{
    unsigned now = link_states_in_effect(status->enabled);
    char lacking[PCIE_STATES_TEXT_SIZE], supported[PCIE_STATES_TEXT_SIZE];

    wanted &= mask;
    if ((wanted & PCIE_SUBSTATES) && !(mask & PCIE_L1))
        wanted |= PCIE_L1;
    /* The substates that went off with L1 come back with it. */
    if (!(now & PCIE_L1))
        now |= device->link_vetoes.parked;
    *target = link_states_in_effect((now & ~mask) | wanted);
    if (!status->present)
        return link_require(device, status);
    wanted &= *target & ~status->supported;
    if (wanted)
        return context_fail(
            device->context, -ENOTSUP, "%s: its link lacks %s; both ends support %s", device->name,
            pcie_states_text(wanted, lacking), pcie_states_text(status->supported, supported));
    return 0;
}

int link_check_states(struct nvmepower_device *device, unsigned target, const char *advice)
{
    struct link_status status;
    char wanted[PCIE_STATES_TEXT_SIZE], found[PCIE_STATES_TEXT_SIZE];
    int error = link_read(device, &status);

    if (error || link_states_in_effect(status.enabled) == target)
        return error;
    return context_fail(device->context, -ENOTSUP,
                        "%s: the change did not stick: the link's registers show %s enabled, "
                        "instead of %s; %s",
                        device->name,
                        pcie_states_text(link_states_in_effect(status.enabled), found),
                        pcie_states_text(target, wanted), advice);
}

static int switch_to(struct switching *self, unsigned target)
{
    int error = link_files_read(self->device, &self->files);

    if (!error)
        error = require_files(self, files_to_veto(self->registers & ~target) |
                                        (target & ~self->registers));
    if (!error)
        error = link_policy_read(self->device, self->policy);
    if (error)
        return error;

    const struct switching before = *self;
    error = switch_files(self, target & self->files.present);
    if (!error)
        error = link_check_states(self->device, target,
                                  before.registers == link_states_in_effect(before.files.on)
                                      ? "Linux accepted it, so the hardware or a hypervisor "
                                        "ignores these bits"
                                      : "they were written behind Linux's back, so use `nvmepower "
                                        "link set --raw`");
    return error == -ENOTSUP ? step_back(self, &before) : error;
}

static int set_states(struct nvmepower_device *device, unsigned mask, unsigned wanted, bool insists)
{
    struct switching self = {.device = device, .vetoes = &device->link_vetoes, .insists = insists};
    struct link_status status;
    unsigned target;
    int error = link_share_policy(device);

    if (!error)
        error = link_read(device, &status);
    if (!error)
        error = link_choose_states(device, &status, mask, wanted, &target);
    if (error)
        return error;
    self.registers = link_states_in_effect(status.enabled);
    if (self.registers & PCIE_L1)
        self.vetoes->parked = self.registers & PCIE_SUBSTATES & ~mask;
    return target == self.registers ? 0 : switch_to(&self, target);
}

int link_set_states(struct nvmepower_device *device, unsigned mask, unsigned wanted)
{
    return set_states(device, mask, wanted, false);
}

int link_insist_on_states(struct nvmepower_device *device, unsigned mask, unsigned wanted)
{
    return set_states(device, mask, wanted, true);
}

int link_states_undo(struct nvmepower_device *device, const json_t *entry)
{
    unsigned on = link_entry_states(entry, "on"), vetoed = link_entry_states(entry, "vetoed");
    unsigned touched = vetoed | link_entry_states(entry, "lifted");
    struct switching self = {.device = device};
    int error = link_files_read(device, &self.files);

    if (!error)
        error = write_files(&self, vetoed & self.files.present & ~self.files.on, true);
    /* What is on now and was off at first had been vetoed by someone else. */
    if (!error)
        error = write_files(&self, files_to_veto(self.files.on & ~on & touched), false);
    if (!error)
        error = link_policy_read(device, self.policy);
    /* Under a policy that someone else has set since, the states are theirs to choose. */
    if (error || strcmp(self.policy, field_or_empty(entry, "policy")) != 0 ||
        !json_is_true(json_object_get(entry, "in_registers")))
        return error;
    return link_check_states(device, link_states_in_effect(on),
                             "`nvmepower link set` or a reboot puts them back");
}
