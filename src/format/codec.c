#include "format/codec.h"

#include "base/file.h"

/* In the order of life_format. The four flags are writable, binary, matrix and resumable. */
static const life_codec codecs[] = {
    {{LIFE_FORMAT_JSON, "json", "json", true, false, true, false},
     "JSON",
     "",
     0,
     16,
     life_read_literal,
     life_write_json},
    {{LIFE_FORMAT_CSV, "csv", "csv", true, false, true, false},
     "CSV",
     "",
     0,
     16,
     life_read_table,
     life_write_table},
    {{LIFE_FORMAT_TSV, "tsv", "tsv", true, false, true, false},
     "TSV",
     "tab",
     0,
     16,
     life_read_table,
     life_write_table},
    {{LIFE_FORMAT_DIGITS, "digits", "digits", true, false, true, false},
     "a matrix of digits",
     "",
     0,
     8,
     life_read_table,
     life_write_table},
    {{LIFE_FORMAT_NPY, "npy", "npy", true, true, true, false},
     "the .npy format",
     "numpy",
     0,
     8,
     life_read_npy,
     life_write_npy},
    {{LIFE_FORMAT_PBM, "pbm", "pbm", true, true, true, true},
     "PBM",
     "p4",
     LIFE_KEEPS_ALL,
     1,
     life_read_pbm,
     life_write_pbm},
    {{LIFE_FORMAT_PLAIN_PBM, "plain-pbm", "pbm", true, false, true, true},
     "plain PBM",
     "p1",
     LIFE_KEEPS_ALL,
     8,
     life_read_pbm,
     life_write_pbm},
    {{LIFE_FORMAT_RLE, "rle", "rle", true, false, false, true},
     "RLE",
     "",
     LIFE_KEEPS_ALL,
     0,
     life_read_rle,
     life_write_rle},
    {{LIFE_FORMAT_MACROCELL, "macrocell", "mc", true, false, false, true},
     "macrocell",
     "",
     LIFE_KEEPS_ALL,
     0,
     life_read_macrocell,
     life_write_macrocell},
    {{LIFE_FORMAT_CELLS, "cells", "cells", true, false, false, false},
     "the .cells format",
     "plaintext",
     0,
     8,
     life_read_picture,
     life_write_picture},
    {{LIFE_FORMAT_PICTURE, "picture", "pic", true, false, false, false},
     "a text picture",
     "",
     0,
     8,
     life_read_picture,
     life_write_picture},
    {{LIFE_FORMAT_LIFE_105, "life105", "lif", true, false, false, false},
     "Life 1.05",
     "life life1.05",
     LIFE_KEEPS_POSITION | LIFE_KEEPS_RULE,
     0,
     life_read_life_105,
     life_write_life_105},
    {{LIFE_FORMAT_LIFE_106, "life106", "l06", true, false, false, false},
     "Life 1.06",
     "life1.06",
     LIFE_KEEPS_POSITION,
     0,
     life_read_life_106,
     life_write_life_106},
    {{LIFE_FORMAT_APGCODE, "apgcode", "apg", true, false, false, false},
     "an apgcode",
     "",
     0,
     1,
     life_read_apgcode,
     life_write_apgcode},
    {{LIFE_FORMAT_MCELL, "mcell", "mcl", false, false, false, false},
     "MCell",
     "",
     0,
     0,
     life_read_mcell,
     NULL},
};

enum { CODEC_COUNT = sizeof codecs / sizeof *codecs };

const life_codec *life_codec_of(life_format format) {
    return format > LIFE_FORMAT_AUTO && (size_t)format <= CODEC_COUNT ? &codecs[format - 1] : NULL;
}

const life_format_info *life_format_describe(life_format format) {
    const life_codec *codec = life_codec_of(format);
    return codec ? &codec->info : NULL;
}

static life_span span_of(const char *text) {
    return (life_span){(const uint8_t *)text, (const uint8_t *)text + strlen(text)};
}

static bool is_among(life_span word, const char *words) {
    for (life_span rest = span_of(words); !life_span_is_empty(rest);) {
        life_span other = life_take_word(&rest), own = word;
        while (other.at < other.end && life_lower(life_span_first(own)) == *other.at)
            other.at++, own.at++;
        if (life_span_is_empty(other) && life_span_is_empty(own)) return true;
    }
    return false;
}

static life_format format_called(life_span word) {
    for (size_t i = 0; i < CODEC_COUNT; i++)
        if (life_span_is(word, codecs[i].info.name) ||
            life_span_is(word, codecs[i].info.extension) || is_among(word, codecs[i].aliases))
            return codecs[i].info.format;
    return LIFE_FORMAT_AUTO;
}

life_format life_format_named(const char *name) {
    return name ? format_called(span_of(name)) : LIFE_FORMAT_AUTO;
}

life_format life_format_of_path(const char *path) {
    if (!path) return LIFE_FORMAT_AUTO;
    life_span name = span_of(path);
    if (life_path_is_gzip(path)) name.end -= strlen(".gz");
    for (const uint8_t *at = name.end; at > name.at && at[-1] != '/'; at--)
        if (at[-1] == '.') return format_called((life_span){at, name.end});
    return LIFE_FORMAT_AUTO;
}
