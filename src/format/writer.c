#include "format/writer.h"

life_status life_check_output(const life_writer *writer) {
    if (!writer->out.failure) return LIFE_OK;
    return life_fail_io(writer->err, "write", writer->request->name, writer->out.failure);
}

typedef struct placed_block {
    int64_t bx;
    life_block block;
} placed_block;

/* The non-empty blocks of one row of blocks. */
typedef struct band {
    life_writer *writer;
    life_row_fn *visit;
    void *user;
    int64_t by;
    placed_block *blocks;
    life_word *words;
    size_t count, block_capacity, word_capacity;
} band;

/* Lines up one row of the band with the frame's left edge. */
static size_t gather_row(const band *rows, unsigned j) {
    const unsigned shift = life_within_block(rows->writer->left);
    const uint64_t first = (uint64_t)life_block_of(rows->writer->left);
    life_word *words = rows->words;
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        uint64_t cells = rows->blocks[i].block.rows[j];
        uint64_t index = (uint64_t)rows->blocks[i].bx - first;
        uint64_t earlier = cells << 1 << (63 - shift);
        if (earlier && count && words[count - 1].index == index - 1)
            words[count - 1].cells |= earlier;
        else if (earlier)
            words[count++] = (life_word){index - 1, earlier};
        words[count] = (life_word){index, cells >> shift};
        count += cells >> shift != 0;
    }
    return count;
}

static life_status visit_band(band *rows) {
    life_writer *writer = rows->writer;
    life_budget *budget = writer->request->budget;
    if (rows->count == 0) return LIFE_OK;
    if (!life_reserve(budget, (void *)&rows->words, &rows->word_capacity, 2 * rows->count,
                      sizeof *rows->words))
        return life_no_memory(budget, writer->err);
    uint64_t y = (uint64_t)(rows->by * LIFE_BLOCK_SIDE) - (uint64_t)writer->top;
    for (unsigned j = 0; j < LIFE_BLOCK_SIDE; j++) {
        life_row row = {y + j, rows->words, gather_row(rows, j)};
        if (row.count) rows->visit(writer, &row, rows->user);
    }
    rows->count = 0;
    return life_check_output(writer);
}

static life_status add_block(int64_t bx, int64_t by, const life_block *block, void *user,
                             life_error *err) {
    band *rows = user;
    life_budget *budget = rows->writer->request->budget;
    if (by != rows->by) LIFE_TRY(visit_band(rows));
    rows->by = by;
    if (!life_reserve(budget, (void *)&rows->blocks, &rows->block_capacity, rows->count + 1,
                      sizeof *rows->blocks))
        return life_no_memory(budget, err);
    rows->blocks[rows->count].bx = bx;
    rows->blocks[rows->count++].block = *block;
    return LIFE_OK;
}

life_status life_each_live_row(life_writer *writer, life_row_fn *visit, void *user) {
    band rows = {.writer = writer, .visit = visit, .user = user};
    life_status status = life_cells_visit(writer->cells, NULL, add_block, &rows, writer->err);
    if (status == LIFE_OK) status = visit_band(&rows);
    life_release(rows.blocks);
    life_release(rows.words);
    return status;
}

typedef struct filler {
    life_row_fn *visit;
    void *user;
    life_row empty; /* the next row */
} filler;

static void fill_to(life_writer *writer, filler *gaps, uint64_t y) {
    for (; gaps->empty.y < y && !writer->out.failure; gaps->empty.y++)
        gaps->visit(writer, &gaps->empty, gaps->user);
}

static void visit_after_gap(life_writer *writer, const life_row *row, void *user) {
    filler *gaps = user;
    fill_to(writer, gaps, row->y);
    gaps->visit(writer, row, gaps->user);
    gaps->empty.y++;
}

life_status life_each_row(life_writer *writer, life_row_fn *visit, void *user) {
    filler gaps = {.visit = visit, .user = user};
    LIFE_TRY(life_each_live_row(writer, visit_after_gap, &gaps));
    fill_to(writer, &gaps, writer->height);
    return LIFE_OK;
}

uint64_t life_row_length(const life_row *row) {
    if (row->count == 0) return 0;
    const life_word *last = &row->words[row->count - 1];
    return 64 * last->index + 64 - (unsigned)__builtin_clzll(last->cells);
}

void life_put_cells(life_output *out, const life_row *row, uint64_t count, const char symbols[2],
                    char separator) {
    /* A multiplication spreads four cells over eight bytes, or over four. */
    const unsigned stride = separator ? 2 : 1;
    const uint64_t lanes = separator ? 0x0001000100010001 : 0x01010101;
    const uint64_t spread = separator ? 0x0000200040008001 : 0x00204081;
    const uint64_t dead = lanes * ((uint8_t)symbols[0] | (uint64_t)(uint8_t)separator << 8);
    const uint64_t change = (uint8_t)(symbols[0] ^ symbols[1]);
    life_row rest = *row;
    for (uint64_t x = 0; x < count && !out->failure; x += 64) {
        uint64_t cells = life_take_word_of_row(&rest, x / 64);
        size_t some = count - x < 64 ? (size_t)(count - x) : 64;
        uint8_t *to = life_output_room(out, 2 * 64 + 8);
        for (size_t i = 0; i < some; i += 4)
            life_store_word(to + i * stride, dead ^ ((cells >> i & 15) * spread & lanes) * change);
        out->at += some * stride - (separator && x + some == count);
    }
}

static void put_label(life_output *out, const char *prefix, const char *text, bool has_lines) {
    enum { LONGEST_LINE = 8000 }; /* Golly takes the rest of a much longer line for cells */
    if (!text || !*text) return;
    const uint8_t *at = (const uint8_t *)text;
    do {
        size_t length = strlen(prefix);
        if ((!*at || *at == '\n') && prefix[length - 1] == ' ') length--;
        life_put_bytes(out, prefix, length);
        for (; *at && (*at != '\n' || !has_lines); at++, length++) {
            if (length >= LONGEST_LINE && (*at & 0xc0) != 0x80) {
                life_put_texts(out, "\n", prefix);
                length = 0;
            }
            bool is_control = (*at < ' ' && *at != '\t') || *at == 0x7f;
            life_put_byte(out, (char)(is_control ? ' ' : *at));
        }
        life_put_byte(out, '\n');
    } while (*at++);
}

void life_put_labels(life_writer *writer, const char *name, const char *author,
                     const char *comment) {
    if (life_writer_is_bare(writer)) return;
    char *const *labels = writer->document->labels;
    put_label(&writer->out, name, labels[LIFE_LABEL_NAME], false);
    put_label(&writer->out, author, labels[LIFE_LABEL_AUTHOR], false);
    put_label(&writer->out, comment, labels[LIFE_LABEL_COMMENTS], true);
}

void life_put_text_list(life_output *out, const char *const *texts) {
    while (*texts) life_put_text(out, *texts++);
}
