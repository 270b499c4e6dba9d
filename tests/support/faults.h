/* Counting allocations, and making them fail. Every test is linked so that the library's and
 * libtommath's calls to malloc, calloc, realloc, posix_memalign and mmap come through here. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdbool.h>

/* How many allocations this process has asked for. */
long allocations_made(void);

/* Lets `skipped` more allocations succeed, and fails the one after. */
void fail_allocation(long skipped);

/* Cancels that, and tells whether the failure happened. */
bool allocation_failed(void);

#endif
