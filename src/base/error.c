#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The length of the printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const unsigned char *text) {
    if (text[0] < 0x80) return text[0] >= 0x20 && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < least[length] || code > 0x10ffff || surrogate || reorders ? 0 : length;
}

void life_make_printable(char *text) {
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
        text += length;
    }
}

void life_set_error(life_error *err, life_status status, const char *format, ...) {
    if (!err) return;
    char message[sizeof err->message]; /* apart, since an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    life_make_printable(message);
    memcpy(err->message, message, strlen(message) + 1);
    err->status = status;
    err->line = err->column = 0;
}

void life_locate_error(life_error *err, const char *name, uint64_t line, uint64_t column) {
    if (!err || (!name && !line)) return;
    char place[64] = "";
    if (line && column)
        snprintf(place, sizeof place, name ? ":%" PRIu64 ":%" PRIu64 : "%" PRIu64 ":%" PRIu64, line,
                 column);
    else if (line)
        snprintf(place, sizeof place, name ? ":%" PRIu64 : "line %" PRIu64, line);
    life_set_error(err, err->status, "%.400s%s: %s", name ? name : "", place, err->message);
    err->line = line;
    err->column = line ? column : 0;
}

void life_notify(const life_notices *notices, const char *format, ...) {
    if (!notices || !notices->callback) return;
    char message[sizeof((life_error){0}.message)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    life_make_printable(message);
    notices->callback(message, notices->user);
}
