/* A picture as an indexed PNG, through libpng, which reports failure by longjmp(). */
#include "pictures/failure.h"
#include "pictures/png_note.h"

#include <png.h>
#include <stdlib.h>

static void on_error(png_structp png, png_const_charp message) {
    life_error *err = png_get_error_ptr(png);
    (void)picture_fail(err, LIFE_ERR_IO, "cannot write the PNG: %s", message);
    png_longjmp(png, 1);
}

static void put_bytes(png_structp png, png_bytep bytes, size_t count) {
    outlet *out = png_get_io_ptr(png);
    outlet_put(out, bytes, count);
    if (out->failure) png_error(png, "the output failed");
}

static void flush_bytes(png_structp png) { outlet_flush(png_get_io_ptr(png)); }

static void put_image(png_structp png, png_infop info, const picture *image, png_text *note,
                      uint8_t *row) {
    png_color palette[MAX_INKS];
    for (unsigned i = 0; i < image->ink_count; i++) {
        uint32_t rgb = image->palette[i];
        palette[i] = (png_color){rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff};
    }
    int depth = 1;
    while (1U << depth < image->ink_count) depth *= 2;
    png_set_IHDR(png, info, image->width, image->height, depth, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, (int)image->ink_count);
    png_set_text(png, info, note, 1);
    png_write_info(png, info);
    png_set_packing(png);
    for (uint32_t y = 0; y < image->height; y++) {
        picture_row(image, y, row);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static life_status try_image(png_structp png, png_infop info, const picture *image, png_text *note,
                             uint8_t *row) {
    if (setjmp(png_jmpbuf(png))) return LIFE_ERR_IO;
    put_image(png, info, image, note, row);
    return LIFE_OK;
}

life_status write_png(const picture *image, const life_world *world, outlet *out, life_error *err) {
    char keyword[] = PNG_NOTE_KEYWORD;
    png_text note = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = keyword};
    PICTURE_TRY(png_note_write(image, world, &note.text, err));
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc(image->width);
    png_set_write_fn(png, out, put_bytes, flush_bytes);
    life_status status =
        info && row ? try_image(png, info, image, &note, row) : picture_no_memory(err);
    png_destroy_write_struct(&png, &info);
    free(row);
    free(note.text);
    return status;
}
