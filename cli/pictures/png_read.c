/* A PNG of two colours as a board. It becomes a PBM in memory, so that options mean what they mean
 * for any matrix. Colours are compared at 16 bits a channel, so that no two are taken for one. */
#include "pictures/failure.h"
#include "pictures/png_note.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_BYTES = 8, CHANNEL_MAX = 0xffff, PBM_HEADER_SIZE = 32 };

/* Red, green, blue and alpha, from the highest bits down. All that is transparent is 0. */
typedef uint64_t colour;

typedef struct reader {
    life_read_fn *read;
    void *source;
    const char *name;
    const life_options *options;
    life_error *err;
    png_structp png;
    png_infop info;
    uint32_t width, height; /* in pixels */
    png_note note;          /* for another program's file, just a scale of 1 */
    bool is_ours;
    colour colours[2];
    int colour_count;
    uint8_t *row;
    uint8_t *pbm, *bits; /* `bits` follows the header; 1 stands for colours[1] */
    uint8_t *seen;       /* in a magnified picture, a bit for each cell that has had a pixel */
    size_t columns, rows, stride;
    uint64_t ones;
} reader;

bool is_png(const void *start, size_t count) {
    return count >= PNG_SIGNATURE_SIZE && png_sig_cmp(start, 0, PNG_SIGNATURE_SIZE) == 0;
}

/* Ends the read, by longjmp(). */
#define give_up(in, why, format, ...)                                                              \
    ((void)picture_fail((in)->err, why, "%.700s: " format, (in)->name, __VA_ARGS__),               \
     png_longjmp((in)->png, 1))

static void on_error(png_structp png, png_const_charp message) {
    reader *in = png_get_error_ptr(png);
    (void)picture_fail(in->err, LIFE_ERR_INPUT, "%.700s: the PNG is damaged: %s", in->name,
                       message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void get_bytes(png_structp png, png_bytep bytes, size_t wanted) {
    reader *in = png_get_io_ptr(png);
    for (size_t count = 0; wanted > 0; bytes += count, wanted -= count) {
        int failure = in->read(bytes, wanted, &count, in->source);
        if (failure) give_up(in, LIFE_ERR_IO, "cannot read: %s", strerror(failure));
        if (count == 0) png_error(png, "it is cut short");
    }
}

static colour opaque(uint32_t rgb) {
    colour wide = 0;
    for (int shift = 16; shift >= 0; shift -= 8) wide = wide << 16 | (rgb >> shift & 0xff) * 0x101;
    return wide << 16 | CHANNEL_MAX;
}

/* A note that does not match the size has outlived a crop or a resize, and says nothing. */
static void read_note(reader *in) {
    png_textp texts;
    int count = png_get_text(in->png, in->info, &texts, NULL);
    for (int i = 0; i < count && !in->is_ours; i++) {
        in->is_ours = strcmp(texts[i].key, PNG_NOTE_KEYWORD) == 0 &&
                      png_note_read(texts[i].text, &in->note) && in->note.width == in->width &&
                      in->note.height == in->height;
    }
    if (!in->is_ours) {
        in->note = (png_note){.scale = 1};
        return;
    }
    if (in->note.scale == 0) {
        give_up(in, LIFE_ERR_INPUT, "%s", "this is a density map, which does not hold the cells");
    }
    in->colours[0] = opaque(in->note.dead);
    in->colours[1] = opaque(in->note.alive);
    in->colour_count = 2;
}

static void allocate_board(reader *in) {
    in->columns = in->width / in->note.scale;
    in->rows = in->height / in->note.scale;
    in->stride = (in->columns + 7) / 8;
    size_t size = in->stride * in->rows;
    uint64_t limit = in->options ? in->options->memory_bytes : 0;
    if (limit == 0) limit = life_default_memory_limit();
    uint64_t copies = in->note.scale > 1 ? 2 : 1;
    if (copies * size + (uint64_t)in->width * PIXEL_BYTES <= limit) {
        in->pbm = calloc(PBM_HEADER_SIZE + size, 1);
        in->seen = in->note.scale > 1 ? calloc(size, 1) : NULL;
        in->row = calloc(in->width, PIXEL_BYTES);
    }
    if (!in->pbm || !in->row || (in->note.scale > 1 && !in->seen)) {
        give_up(in, LIFE_ERR_MEMORY, "not enough memory for %zux%zu cells", in->columns, in->rows);
    }
    in->bits = in->pbm +
               snprintf((char *)in->pbm, PBM_HEADER_SIZE, "P4\n%zu %zu\n", in->columns, in->rows);
}

static int colour_number(reader *in, const uint8_t *pixel, uint32_t x, uint32_t y) {
    colour found = 0;
    for (int i = 0; i < PIXEL_BYTES; i++) found = found << 8 | pixel[i];
    if ((found & CHANNEL_MAX) == 0) found = 0;
    for (int i = 0; i < in->colour_count; i++) {
        if (in->colours[i] == found) return i;
    }
    if (in->colour_count == 2) {
        give_up(in, LIFE_ERR_INPUT,
                "the pixel at (%" PRIu32 ",%" PRIu32 ") has a third colour; a board has only two",
                x, y);
    }
    in->colours[in->colour_count] = found;
    return in->colour_count++;
}

static void take_pixel(reader *in, const uint8_t *pixel, uint32_t x, uint32_t y) {
    uint32_t scale = in->note.scale, column = x, row = y;
    if (scale > 1) {
        if (in->note.grid && (x % scale == scale - 1 || y % scale == scale - 1)) return;
        column /= scale;
        row /= scale;
    }
    size_t at = row * in->stride + column / 8;
    uint8_t mask = (uint8_t)(0x80 >> column % 8);
    uint8_t bit = colour_number(in, pixel, x, y) ? mask : 0;
    if (in->seen) {
        if (in->seen[at] & mask & (in->bits[at] ^ bit)) {
            give_up(in, LIFE_ERR_INPUT,
                    "the %" PRIu32 "-pixel cell at pixel (%" PRIu32 ",%" PRIu32
                    ") has both colours",
                    scale, x, y);
        }
        in->seen[at] |= mask;
    }
    in->bits[at] |= bit;
    in->ones += bit != 0;
}

/* Reads every pixel whose place is (left + i * across, top + j * down). */
static void read_pass(reader *in, uint32_t left, uint32_t top, uint32_t across, uint32_t down) {
    for (uint32_t y = top; y < in->height && left < in->width; y += down) {
        png_read_row(in->png, in->row, NULL);
        const uint8_t *pixel = in->row;
        for (uint32_t x = left; x < in->width; x += across, pixel += PIXEL_BYTES) {
            take_pixel(in, pixel, x, y);
        }
    }
}

static void read_image(reader *in) {
    png_set_read_fn(in->png, in, get_bytes);
    png_set_crc_action(in->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(in->png, in->info);
    in->width = png_get_image_width(in->png, in->info);
    in->height = png_get_image_height(in->png, in->info);
    read_note(in);
    allocate_board(in);
    png_set_expand_16(in->png);
    png_set_gray_to_rgb(in->png);
    png_set_add_alpha(in->png, CHANNEL_MAX, PNG_FILLER_AFTER);
    png_read_update_info(in->png, in->info);
    if (png_get_interlace_type(in->png, in->info) == PNG_INTERLACE_NONE) {
        read_pass(in, 0, 0, 1, 1);
    } else {
        for (uint32_t pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
            read_pass(in, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      1U << PNG_PASS_COL_SHIFT(pass), 1U << PNG_PASS_ROW_SHIFT(pass));
        }
    }
    png_read_end(in->png, NULL);
}

static life_status try_image(reader *in) {
    if (setjmp(png_jmpbuf(in->png))) return in->err->status;
    read_image(in);
    return LIFE_OK;
}

/* From 0 for white to 1 for black. */
static double darkness(colour of) {
    double red = (uint16_t)(of >> 48), green = (uint16_t)(of >> 32), blue = (uint16_t)(of >> 16);
    return 1 - (0.299 * red + 0.587 * green + 0.114 * blue) / CHANNEL_MAX;
}

/* Ink on paper, as in PBM: the more opaque colour is alive, or else the darker. */
static bool first_colour_is_alive(const reader *in) {
    colour first = in->colours[0], second = in->colours[1];
    if (in->colour_count == 1) return first != 0 && darkness(first) > 0.5;
    if ((uint16_t)first != (uint16_t)second) return (uint16_t)first > (uint16_t)second;
    return darkness(first) > darkness(second);
}

/* A picture drawn light on dark comes out mostly alive, which its owner should hear of. */
static void settle_colours(reader *in) {
    uint64_t cells = (uint64_t)in->columns * in->rows, alive = in->ones;
    if (first_colour_is_alive(in)) {
        for (size_t i = 0; i < in->stride * in->rows; i++) in->bits[i] = (uint8_t)~in->bits[i];
        alive = cells - alive;
    }
    if (alive * 10 <= cells * 6 || !in->options || !in->options->on_notice) return;
    char message[sizeof in->err->message];
    snprintf(message, sizeof message, "%.700s: dark pixels are read as alive, and %.0f%% are dark",
             in->name, 100.0 * (double)alive / (double)cells);
    in->options->on_notice(message, in->options->user);
}

static life_status load_cells(reader *in, life_world **world) {
    if (in->note.rule) {
        life_matrix cells = life_matrix_of(in->bits, LIFE_CELL_BIT, in->rows, in->columns);
        return png_note_load(&in->note, &cells, in->options, world, in->err);
    }
    if (!in->is_ours) settle_colours(in);
    size_t size = (size_t)(in->bits - in->pbm) + in->stride * in->rows;
    return life_load_bytes(in->pbm, size, in->options, world, in->err);
}

life_status load_png(life_read_fn *read, void *user, const char *name, const life_options *options,
                     life_world **world, life_error *err) {
    reader in = {.read = read, .source = user, .name = name, .options = options, .err = err};
    in.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &in, on_error, ignore_warning);
    in.info = png_create_info_struct(in.png);
    life_status status = in.info ? try_image(&in) : picture_no_memory(err);
    if (status == LIFE_OK) status = load_cells(&in, world);
    png_destroy_read_struct(&in.png, &in.info, NULL);
    free(in.row);
    free(in.pbm);
    free(in.seen);
    return status;
}
