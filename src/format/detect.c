/* Content decides the format. In a text, the first line that belongs to one decides. */
#include "format/reader.h"

enum {
    LINE_SAMPLE = 4096, /* a line may be the whole file, so only this much of it is judged */
    MOST_PROSE_LINES = 200
};

static bool is_netpbm(const uint8_t *at, const char *kinds) {
    return at[0] == 'P' && life_is_one_of(at[1], kinds) && life_is_one_of(at[2], " \t\r\n#");
}

life_status life_detect_binary(life_reader *reader, life_format *format) {
    static const char picture[] = "convert it to PBM", archive[] = "unpack it first",
                      sheet[] = "unpack it, or save the sheet as CSV";
    static const struct {
        const char *signature, *name, *advice;
    } others[] = {{"\x89PNG", "a PNG image", picture},
                  {"GIF87a", "a GIF image", picture},
                  {"GIF89a", "a GIF image", picture},
                  {"\xff\xd8\xff", "a JPEG image", picture},
                  {"%PDF-", "a PDF document", "copy the pattern's text out of it"},
                  {"{\\rtf", "an RTF document", "save it as plain text"},
                  {"PK\3\4", "a ZIP archive, an .npz file or a spreadsheet", sheet},
                  {"\xd0\xcf\x11\xe0", "an Office document", "save the sheet as CSV"},
                  {"BZh9", "a bzip2 archive", archive},
                  {"\3757zXZ", "an xz archive", archive},
                  {"\x28\xb5\x2f\xfd", "a Zstandard archive", archive}};
    const uint8_t *at = life_peek_span(reader->input, 8).at;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (!memcmp(at, others[i].signature, strlen(others[i].signature)))
            return life_reject(reader, NULL, "this is %s, not a pattern or a board; %s",
                               others[i].name, others[i].advice);
    if (is_netpbm(at, "2356"))
        return life_reject(reader, NULL, "this is a grey or colour image, not a board; %s",
                           picture);
    *format = is_netpbm(at, "4")                ? LIFE_FORMAT_PBM
              : memcmp(at, "\x93NUMPY", 6) == 0 ? LIFE_FORMAT_NPY
                                                : LIFE_FORMAT_AUTO;
    return LIFE_OK;
}

/* What the lines passed so far have shown. Offsets count from the input's `at`. */
typedef struct survey {
    size_t start; /* past the last line of prose, and past blank lines before the first other */
    size_t prose_lines;
    bool prose_may_be_data; /* so it must not be skipped on weak evidence */
    bool has_comments, has_bang_comments, has_block_position, has_hash_picture, is_html;
} survey;

static life_format format_by_signature(life_span line) {
    if (life_starts_with(line, "[m2]")) return LIFE_FORMAT_MACROCELL;
    if (life_starts_with(line, "#mcell")) return LIFE_FORMAT_MCELL;
    if (is_netpbm(line.at, "1")) return LIFE_FORMAT_PLAIN_PBM;
    if (life_is_rle_header(line)) return LIFE_FORMAT_RLE;
    if (!life_take(&line, "#life")) return LIFE_FORMAT_AUTO;
    life_skip_blanks(&line);
    return life_starts_with(line, "1.06")  ? LIFE_FORMAT_LIFE_106
           : life_starts_with(line, "1.0") ? LIFE_FORMAT_LIFE_105
                                           : LIFE_FORMAT_AUTO;
}

static life_format format_by_look(const survey *seen, life_span line, const uint8_t *end) {
    if (life_find_literal(line, end, false)) return LIFE_FORMAT_JSON;
    if (!seen->prose_may_be_data) {
        if (life_is_apgcode(line)) return LIFE_FORMAT_APGCODE;
        if (life_is_rle_body(line)) return LIFE_FORMAT_RLE;
        if (life_is_picture_row(line) && seen->has_block_position) return LIFE_FORMAT_LIFE_105;
        if (seen->has_bang_comments) return LIFE_FORMAT_CELLS;
        if (life_is_picture_row(line)) return LIFE_FORMAT_PICTURE;
    }
    if (life_is_table_row(line)) return LIFE_FORMAT_CSV;
    return life_find_literal(line, end, true) ? LIFE_FORMAT_JSON : LIFE_FORMAT_AUTO;
}

/* Blank, as a line of text or as a row of a spreadsheet. */
static bool is_empty_row(life_span line) {
    while (life_span_first(line) == ',') line.at++;
    return life_span_is_empty(line);
}

/* A question to Python, as against a pattern that is quoted three times. */
static bool is_python_prompt(const survey *seen, life_span line, const uint8_t *end) {
    return life_take(&line, ">>> ") && life_is_letter(life_span_first(line)) &&
           format_by_signature(line) == LIFE_FORMAT_AUTO &&
           format_by_look(seen, line, end) == LIFE_FORMAT_AUTO;
}

/* Whether a line has a word, and nothing of a damaged header or a damaged row. */
static bool is_plain_prose(life_span line) {
    if (life_span_find(line, "=") || life_span_find(line, "$")) return false;
    unsigned letters = 0;
    for (; line.at < line.end && letters < 2; line.at++) {
        bool is_letter = life_is_letter(*line.at) || *line.at >= 0x80;
        if (!is_letter) letters = 0;
        if (is_letter && !life_is_one_of(life_lower(*line.at), "box")) letters++;
    }
    return letters == 2;
}

static void note_comment(survey *seen, life_span line) {
    if (*line.at == '!')
        seen->has_bang_comments = true;
    else if (life_is_picture_row(line))
        seen->has_hash_picture = true;
    else if (life_take_keyword(&line, "#p"))
        seen->has_block_position = true;
    seen->has_comments = true;
}

static void note_prose(survey *seen, life_span line, size_t next) {
    seen->prose_may_be_data |= !is_plain_prose(line) || seen->has_hash_picture;
    seen->is_html |= life_starts_with(line, "<!doctype") || life_starts_with(line, "<html");
    seen->prose_lines++;
    seen->start = next;
    seen->has_comments = seen->has_bang_comments = false;
}

/* The start of the line at `offset`, cut between two words if it is long. */
static life_span sample_line(life_input *input, size_t offset) {
    life_span line = life_peek_span(input, offset + 2 * (size_t)LINE_SAMPLE);
    line.at += offset;
    if (life_span_length(line) > LINE_SAMPLE) line.end = line.at + LINE_SAMPLE;
    const uint8_t *end = memchr(line.at, '\n', life_span_length(line));
    if (end || line.end == input->end) return (life_span){line.at, end ? end : line.end};
    for (end = line.end; end > line.at + LINE_SAMPLE / 2; end--)
        if (life_is_one_of(*end, ",;| \t")) return (life_span){line.at, end};
    while ((*line.end & 0xc0) == 0x80) line.end--;
    return line;
}

/* Moves `*offset` to the next line, or returns false if that lies past the limit. */
static bool pass_line(life_input *input, size_t *offset) {
    for (size_t ready; *offset <= LIFE_LONGEST_PREAMBLE; *offset = ready) {
        ready = life_input_peek(input, *offset + 1);
        if (ready == *offset) return true;
        const uint8_t *end = memchr(input->at + *offset, '\n', ready - *offset);
        if (!end) continue;
        *offset = (size_t)(end - input->at) + 1;
        return true;
    }
    return false;
}

static life_status refuse(life_reader *reader, const survey *seen) {
    life_span text = life_peek_span(reader->input, 1);
    while (life_is_space(life_span_first(text))) text.at++;
    if (seen->is_html)
        return life_reject(reader, NULL,
                           "this is a web page (HTML), not a pattern; download the file itself");
    if (seen->prose_lines)
        return life_reject(reader, text.at,
                           "the format is not recognised: the text that starts \"%.*s\" is neither "
                           "a pattern nor a matrix",
                           LIFE_QUOTE(text));
    return life_reject(reader, NULL, "the input %s",
                       seen->has_comments ? "has comments but no cells" : "is empty");
}

/* Readers of matrices need what comes before the cells; the others start at their own lines. */
static void skip_prose(life_reader *reader, const survey *seen, life_format format) {
    if (format == LIFE_FORMAT_JSON || format == LIFE_FORMAT_CSV) return;
    reader->input->at += seen->start;
    if (seen->prose_lines)
        life_remark(reader, reader->input->at, "skipped the text above this line");
}

life_status life_detect_text(life_reader *reader, life_format *format, life_wrapper *wrapper) {
    life_input *input = reader->input;
    survey seen = {0};
    *format = LIFE_FORMAT_AUTO;
    for (size_t offset = 0; life_input_peek(input, offset + 1) > offset;) {
        life_span line = life_trimmed(sample_line(input, offset));
        bool is_blank = is_empty_row(line);
        bool is_comment = life_is_one_of(life_span_first(line), "#!");
        if (!is_blank) *format = format_by_signature(line);
        if (*format == LIFE_FORMAT_AUTO && !is_blank && !is_comment) {
            const uint8_t *contents =
                is_python_prompt(&seen, line, input->end) ? NULL : life_find_wrapper(line, wrapper);
            if (contents) {
                input->at = contents;
                return LIFE_OK;
            }
            if (!life_starts_with(line, "//") && !seen.is_html)
                *format = format_by_look(&seen, line, input->end);
        }
        if (*format != LIFE_FORMAT_AUTO) break;

        size_t from = (size_t)(line.at - input->at), to = (size_t)(line.end - input->at);
        if (!pass_line(input, &offset))
            return life_fail(reader->err, LIFE_ERR_LIMIT,
                             "no pattern or matrix starts within the limit of %d MiB",
                             LIFE_LONGEST_PREAMBLE >> 20);
        line = (life_span){input->at + from, input->at + to};
        if (is_comment) note_comment(&seen, line);
        if (is_blank && !seen.has_comments) seen.start = offset;
        if (!is_blank && !is_comment) note_prose(&seen, line, offset);
        if (seen.prose_lines > MOST_PROSE_LINES) break;
    }
    if (*format == LIFE_FORMAT_AUTO && !seen.prose_lines)
        *format = seen.has_bang_comments  ? LIFE_FORMAT_CELLS
                  : seen.has_hash_picture ? LIFE_FORMAT_PICTURE
                                          : LIFE_FORMAT_AUTO;
    if (*format == LIFE_FORMAT_AUTO) return refuse(reader, &seen);
    skip_prose(reader, &seen, *format);
    return LIFE_OK;
}
