/* Failing as the library does, with a status and a life_error. */
#ifndef LIFE_CLI_PICTURES_FAILURE_H
#define LIFE_CLI_PICTURES_FAILURE_H

#include "life.h"

#include <stdio.h>

/* Returns from the calling function unless `call` gives LIFE_OK. */
#define PICTURE_TRY(call)                                                                          \
    do {                                                                                           \
        life_status tried_ = (call);                                                               \
        if (tried_ != LIFE_OK) return tried_;                                                      \
    } while (0)

/* Fills `err`, which is not NULL, and yields `why`. */
#define picture_fail(err, why, ...)                                                                \
    (*(err) = (life_error){.status = (why)},                                                       \
     snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), (life_status)(why))

#define picture_no_memory(err) picture_fail(err, LIFE_ERR_MEMORY, "out of memory")

#endif
