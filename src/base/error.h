/* Filling the caller's life_error. */
#ifndef LIFE_BASE_ERROR_H
#define LIFE_BASE_ERROR_H

#include "life.h"

#define LIFE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Returns from the calling function unless `call` gives LIFE_OK. */
#define LIFE_TRY(call)                                                                             \
    do {                                                                                           \
        life_status tried_ = (call);                                                               \
        if (tried_ != LIFE_OK) return tried_;                                                      \
    } while (0)

void life_set_error(life_error *err, life_status status, const char *format, ...) LIFE_PRINTF(3);

/* Fills `err`, which may be NULL, and yields `status`. The message may quote users' text.
 * A macro, so that static analysis sees which status comes back. */
#define life_fail(err, status, ...) (life_set_error(err, status, __VA_ARGS__), (status))

/* Puts "name:line:column: " before the message, leaving out the parts that are NULL or 0. */
void life_locate_error(life_error *err, const char *name, uint64_t line, uint64_t column);

/* Replaces control characters and broken UTF-8 with '?', so that text is safe on a terminal. */
void life_make_printable(char *text);

/* Where remarks go. A NULL `callback` drops them. */
typedef struct life_notices {
    life_notice_fn *callback;
    void *user;
} life_notices;

void life_notify(const life_notices *notices, const char *format, ...) LIFE_PRINTF(2);

#endif
