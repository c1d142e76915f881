/* What the host adds to a measurement: its own cold start, and other programs' commands. */
#include "sim/machine.h"
#include "sim/scatter.h"

enum {
    SMART_LOG = 0x02,
};

double sim_host_cold_start_us(const struct sim_host_model *host, double gap_ms)
{
    return host->cold_start_us * gap_ms / (gap_ms + host->cold_start_half_ms);
}

uint64_t sim_host_delay_ns(struct sim_machine *machine)
{
    const struct sim_host_model *host = &machine->host;
    double gap_ms = ns_to_ms(machine->now_ns - machine->last_command_ns);
    double delay_us = sim_host_cold_start_us(host, gap_ms);

    if (random_unit(&machine->random) < host->outlier_fraction)
        delay_us += host->outlier_us;
    if (machine->cpus_awake_holds)
        delay_us *= host->awake_factor;
    return sim_scatter_ns(&machine->random, delay_us, host->cold_start_scatter);
}

static uint64_t next_time_ns(struct sim_controller *controller, uint64_t after_ns, double period_ms)
{
    if (period_ms == 0)
        return SIM_NEVER;

    double spread = 2 * random_unit(&controller->usage_random) - 1;
    return after_ns +
           sim_us_to_ns(1e3 * period_ms * (1 + spread * controller->drive.model.usage.jitter));
}

void sim_host_schedule_usage(const struct sim_machine *machine, struct sim_controller *controller)
{
    const struct sim_model *model = &controller->drive.model;

    controller->next_io_ns = next_time_ns(controller, machine->now_ns,
                                          model->drive.namespaces ? model->usage.io_period_ms : 0);
    controller->next_poll_ns =
        next_time_ns(controller, machine->now_ns, model->usage.poll_period_ms);
}

static void send_io(struct sim_machine *machine, struct sim_controller *controller)
{
    const struct sim_usage_model *usage = &controller->drive.model.usage;

    sim_driver_io(machine, controller, 0, controller->next_io_ns,
                  usage->io_writes ? SIM_IO_WRITE : SIM_IO_READ, SIM_PAGE_BYTES);
    controller->next_io_ns = next_time_ns(controller, controller->next_io_ns, usage->io_period_ms);
}

static void send_poll(struct sim_controller *controller)
{
    struct os_admin_command command = {.opcode = SIM_OPCODE_GET_LOG, .cdw10 = SMART_LOG};
    uint64_t done_ns;

    controller->commands += !controller->drive.hung;
    sim_drive_admin(&controller->drive, controller->next_poll_ns, &command, &done_ns);
    controller->next_poll_ns = next_time_ns(controller, controller->next_poll_ns,
                                            controller->drive.model.usage.poll_period_ms);
}

void sim_host_run_usage(struct sim_machine *machine, struct sim_controller *controller)
{
    while (MIN(controller->next_io_ns, controller->next_poll_ns) <= machine->now_ns) {
        if (controller->next_io_ns <= controller->next_poll_ns)
            send_io(machine, controller);
        else
            send_poll(controller);
    }
}
