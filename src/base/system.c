#define _GNU_SOURCE
#include "base/system.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double life_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

enum { PATH_SIZE = 1024 };

/* Leaves `text` empty if the file cannot be read. */
static void read_small_file(const char *path, char *text, size_t size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = file < 0 ? 0 : read(file, text, size - 1);
    text[count > 0 ? count : 0] = '\0';
    if (file >= 0) close(file);
}

/* A limit file holds a number, or a quota and its period. Anything else means no limit. */
static double read_limit(const char *folder, const char *name) {
    char path[2 * PATH_SIZE], text[64], *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    read_small_file(path, text, sizeof text);
    double limit = (double)strtoll(text, &rest, 10), period = (double)strtoll(rest, NULL, 10);
    return limit <= 0 ? 0 : period > 0 ? limit / period : limit;
}

static double least_limit(double a, double b) { return a > 0 && (b <= 0 || a < b) ? a : b; }

/* The tightest limit in the file `name` of this process's cgroup and those above it, or 0.
 * `key` marks the hierarchy's line in /proc/self/cgroup, and `root` is where it is mounted. */
static double cgroup_limit(const char *key, const char *root, const char *name) {
    char groups[4 * PATH_SIZE], folder[PATH_SIZE];
    read_small_file("/proc/self/cgroup", groups, sizeof groups);
    const char *group = strstr(groups, key);
    if (!group) return 0;
    group += strlen(key);
    snprintf(folder, sizeof folder, "%s%.*s", root, (int)strcspn(group, "\n"), group);
    double limit = 0;
    for (char *end = folder + strlen(folder); end >= folder + strlen(root);
         end = strrchr(folder, '/')) {
        *end = '\0';
        limit = least_limit(limit, read_limit(folder, name));
    }
    return limit;
}

unsigned life_available_cores(void) {
    double cores = 0;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    if (cores <= 0) cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
    cores = least_limit(cores, cgroup_limit("0::", "/sys/fs/cgroup", "cpu.max"));
    double period = read_limit("/sys/fs/cgroup/cpu", "cpu.cfs_period_us");
    if (period > 0)
        cores = least_limit(cores, read_limit("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us") / period);
    return cores < 1 ? 1 : (unsigned)cores;
}

static double soft_limit(struct rlimit limit) {
    return limit.rlim_cur == RLIM_INFINITY ? 0 : (double)limit.rlim_cur;
}

uint64_t life_available_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = least_limit(bytes, cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"));
    bytes = least_limit(bytes,
                        cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0) bytes = least_limit(bytes, soft_limit(limit));
    if (getrlimit(RLIMIT_DATA, &limit) == 0) bytes = least_limit(bytes, soft_limit(limit));
    return bytes > 0 ? (uint64_t)bytes : UINT64_C(1) << 30;
}

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

static size_t whole_pages(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (bytes + page - 1) / page * page;
}

void *life_map_pages(size_t bytes, size_t small_bytes) {
    bytes = whole_pages(bytes);
    small_bytes = whole_pages(small_bytes);
    size_t slack = bytes >= small_bytes + LIFE_HUGE_PAGE ? LIFE_HUGE_PAGE : 0;
    char *mapped = mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    if (!slack) return mapped;
    size_t skipped = -((uintptr_t)mapped + small_bytes) % LIFE_HUGE_PAGE;
    char *pages = mapped + skipped;
    if (skipped) munmap(mapped, skipped);
    munmap(pages + bytes, slack - skipped);
#ifdef MADV_HUGEPAGE
    madvise(pages + small_bytes, bytes - small_bytes, MADV_HUGEPAGE);
#endif
    return pages;
}

void life_unmap_pages(void *pages, size_t bytes) { munmap(pages, whole_pages(bytes)); }
