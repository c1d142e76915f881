/* The nodes in /dev, and the links to them in /sys/dev. */
#include <string.h>

#include "sim/sysfs.h"

enum {
    SATA_MAJOR = 8,
    GENERIC_MAJOR = 240,
    CONTROLLER_MAJOR = 241,
    DISK_MAJOR = 259,
};

typedef bool node_test_fn(const struct sim_node *node, const char *path);

struct sim_node sim_node_of(const struct sim_machine *machine, struct sim_controller *controller,
                            enum sim_node_kind kind, unsigned name_space)
{
    struct sim_node node = {.kind = kind, .controller = controller, .name_space = name_space};
    /* Under multipath, disks take their subsystem's number, which need not be the controller's. */
    unsigned subsystem = controller->instance + machine->kernel.multipath;
    unsigned index = controller->instance * SIM_MAX_NAMESPACES + name_space;
    bool partition = kind == SIM_NODE_PARTITION;

    if (kind == SIM_NODE_CONTROLLER) {
        format_text(node.name, sizeof(node.name), "nvme%u", controller->instance);
        node.numbers = (struct os_node){OS_NODE_CHARACTER, CONTROLLER_MAJOR, controller->instance};
    } else if (kind == SIM_NODE_GENERIC) {
        format_text(node.name, sizeof(node.name), "ng%un%u", subsystem, name_space + 1);
        node.numbers = (struct os_node){OS_NODE_CHARACTER, GENERIC_MAJOR, index};
    } else {
        format_text(node.name, sizeof(node.name), "nvme%un%u%s", subsystem, name_space + 1,
                    partition ? "p1" : "");
        node.numbers = (struct os_node){OS_NODE_BLOCK, DISK_MAJOR, 2 * index + partition};
    }
    return node;
}

static bool search_controller(const struct sim_machine *machine, struct sim_controller *controller,
                              node_test_fn *test, const char *path, struct sim_node *node)
{
    *node = sim_node_of(machine, controller, SIM_NODE_CONTROLLER, 0);
    if (test(node, path))
        return true;
    for (unsigned i = 0; i < controller->drive.model.drive.namespaces; i++) {
        for (enum sim_node_kind kind = SIM_NODE_GENERIC; kind <= SIM_NODE_PARTITION; kind++) {
            *node = sim_node_of(machine, controller, kind, i);
            if (test(node, path))
                return true;
        }
    }
    return false;
}

static int search(const struct sim_machine *machine, node_test_fn *test, const char *path,
                  struct sim_node *node)
{
    for (unsigned i = 0; i < machine->controller_count; i++)
        if (search_controller(machine, machine->controllers[i], test, path, node))
            return 0;
    *node = (struct sim_node){
        .kind = SIM_NODE_SATA,
        .name = "sda",
        .numbers = {OS_NODE_BLOCK, SATA_MAJOR, 0},
    };
    return test(node, path) ? 0 : -ENOENT;
}

static bool is_at(const struct sim_node *node, const char *path)
{
    return starts_with(path, "/dev/") && strcmp(path + strlen("/dev/"), node->name) == 0;
}

static bool is_linked_from(const struct sim_node *node, const char *path)
{
    char link[64];

    format_text(link, sizeof(link), "/sys/dev/%s/%u:%u",
                node->numbers.type == OS_NODE_BLOCK ? "block" : "char", node->numbers.major,
                node->numbers.minor);
    return strcmp(path, link) == 0;
}

int sim_node_find(const struct sim_machine *machine, const char *path, struct sim_node *node)
{
    return search(machine, is_at, path, node);
}

int sim_stat_node(struct os *os, const char *path, struct os_node *node)
{
    const struct sim_machine *machine = sim_enter(os);
    struct sim_node found;

    if (sim_file_find(machine, path)) {
        *node = (struct os_node){.type = OS_NODE_OTHER};
        return 0;
    }

    int error = sim_node_find(machine, path, &found);
    if (!error)
        *node = found.numbers;
    return error;
}

int sim_resolve_path(struct os *os, const char *path, char resolved[OS_PATH_SIZE])
{
    const struct sim_machine *machine = sim_enter(os);
    struct sim_node node;

    if (search(machine, is_linked_from, path, &node) == 0)
        format_text(resolved, OS_PATH_SIZE, "/sys/devices/virtual/%s", node.name);
    else if (sim_node_find(machine, path, &node) == 0)
        format_text(resolved, OS_PATH_SIZE, "%s", path);
    else
        return sim_pci_resolve(machine, path, resolved);
    return 0;
}
