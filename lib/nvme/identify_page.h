/*
 * The Identify Controller page, as far as it is used. Numbers are little-endian, and the names are
 * the specification's. libnvme has this too, but moves and renames its parts between versions.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    CTRATT_PERMISSIVE_MODE = 1 << 1,
    DESCRIPTOR_FINE_POWER_SCALE = 1 << 0,
    DESCRIPTOR_NON_OPERATIONAL = 1 << 1,
};

struct power_descriptor {
    uint16_t mp;
    uint8_t reserved_2, flags;
    uint32_t enlat, exlat;
    uint8_t rrt, rrl, rwt, rwl;
    uint16_t idlp;
    uint8_t ips, reserved_19;
    uint16_t actp;
    uint8_t apws;
    uint8_t power_loss_times[3], power_loss_scales[2];
    uint8_t unused_28[4];
};

struct identify_page {
    uint16_t vid, ssvid;
    char sn[20], mn[40], fr[8];
    uint8_t unused_72[80 - 72];
    uint32_t ver, rtd3r, rtd3e, oaes, ctratt;
    uint8_t unused_100[263 - 100];
    uint8_t npss, avscc, apsta;
    uint16_t wctemp, cctemp, mtfa;
    uint32_t hmpre, hmmin;
    uint8_t unused_280[322 - 280];
    uint16_t hctma, mntmt, mxtmt;
    uint8_t unused_328[512 - 328];
    uint8_t sqes, cqes;
    uint8_t unused_514[2048 - 514];
    struct power_descriptor psd[32];
    uint8_t vendor_specific[1024];
};

_Static_assert(offsetof(struct identify_page, psd[1]) == 2080 &&
                   sizeof(struct identify_page) == 4096,
               "the page has no padding");
