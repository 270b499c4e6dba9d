#include "pictures/outlet.h"

#include "core/output.h"
#include "pictures/failure.h"

#include <stdarg.h>
#include <string.h>

void outlet_flush(outlet *out) {
    if (out->used && !out->failure) out->failure = out->write(out->buffer, out->used, out->sink);
    out->used = 0;
}

void outlet_put(outlet *out, const void *bytes, size_t count) {
    if (count > sizeof out->buffer - out->used) outlet_flush(out);
    if (count <= sizeof out->buffer) {
        memcpy(out->buffer + out->used, bytes, count);
        out->used += count;
    } else if (!out->failure) {
        out->failure = out->write(bytes, count, out->sink);
    }
}

void outlet_text(outlet *out, const char *text) { outlet_put(out, text, strlen(text)); }

void outlet_print(outlet *out, const char *format, ...) {
    char text[OUTLET_MAX_PRINT + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    outlet_text(out, text);
}

bool path_is_stdout(const char *path) { return !path || strcmp(path, "-") == 0; }

typedef struct production {
    const char *name;
    outlet_fn *produce;
    void *user;
} production;

static life_status run_production(life_write_fn *write, void *sink, void *user, life_error *err) {
    const production *job = user;
    outlet out = {.write = write, .sink = sink};
    life_status status = job->produce(&out, job->user, err);
    outlet_flush(&out);
    if (!out.failure) return status;
    return picture_fail(err, LIFE_ERR_IO, "cannot write %s: %s", job->name, strerror(out.failure));
}

life_status outlet_write(const char *path, outlet_fn *produce, void *user, life_error *err) {
    production job = {path_is_stdout(path) ? "standard output" : path, produce, user};
    if (path_is_stdout(path)) return run_production(cli_write_stdout, NULL, &job, err);
    return life_replace_file(path, run_production, &job, err);
}

int outlet_check(const char *path) {
    return path_is_stdout(path) ? cli_check_stdout() : cli_check_writable(path);
}
