/* Buffered output to a file that is replaced atomically, or to standard output. */
#ifndef LIFE_CLI_PICTURES_OUTLET_H
#define LIFE_CLI_PICTURES_OUTLET_H

#include "core/message.h"

typedef struct outlet {
    life_write_fn *write;
    void *sink;
    int failure; /* the errno value of the first failed write; later ones are dropped */
    size_t used;
    char buffer[1 << 15];
} outlet;

void outlet_put(outlet *out, const void *bytes, size_t count);
void outlet_text(outlet *out, const char *text);

/* For at most OUTLET_MAX_PRINT bytes at a time. */
enum { OUTLET_MAX_PRINT = 4096 };
void outlet_print(outlet *out, const char *format, ...) CLI_PRINTF(2);
void outlet_flush(outlet *out);

/* May return LIFE_OK as soon as the outlet has a failure, which outlet_write() reports. */
typedef life_status outlet_fn(outlet *out, void *user, life_error *err);

bool path_is_stdout(const char *path);

/* Sends what `produce` writes to `path`. After a failure the old file is intact. */
life_status outlet_write(const char *path, outlet_fn *produce, void *user, life_error *err);

/* Tells, before long work, whether outlet_write() is bound to fail. Returns an exit status. */
int outlet_check(const char *path);

#endif
