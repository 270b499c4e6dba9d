#include "pictures/png_note.h"

#include "pictures/failure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_board_without_cells(const life_world *world) {
    life_rect grid;
    life_grid(world, &grid);
    return life_is_matrix(world) && (grid.width == 0 || grid.height == 0);
}

life_status png_note_write(const picture *image, const life_world *world, char **text,
                           life_error *err) {
    char *generation;
    size_t size;
    PICTURE_TRY(life_generation_text(world, &generation, err));
    *text = NULL;
    FILE *note = open_memstream(text, &size);
    bool failed = !note;
    if (note) {
        fprintf(note,
                "size=%" PRIu32 "x%" PRIu32 " scale=%" PRIu32 " grid=%d alive=%06" PRIx32
                " dead=%06" PRIx32,
                image->width, image->height, image->view->zoom ? 0 : image->scale, image->grid,
                image->colours.alive, image->colours.dead);
        if (image->is_whole && !is_board_without_cells(world)) {
            fprintf(note, " kind=%s x=%s y=%s gen=%s rule=%s",
                    life_is_matrix(world) ? "matrix" : "pattern", image->view->x, image->view->y,
                    generation, life_rule_with_grid(world));
        }
        failed = ferror(note);
        failed |= fclose(note) != 0;
    }
    life_free(generation);
    if (!failed) return LIFE_OK;
    free(*text);
    return picture_no_memory(err);
}

/* Takes the word at `*text` if it starts with `key`, and returns the rest of it; else NULL. */
static char *take_value(char **text, const char *key) {
    if (strncmp(*text, key, strlen(key)) != 0) return NULL;
    char *value = *text + strlen(key);
    *text = value + strcspn(value, " ");
    if (**text) *(*text)++ = '\0';
    return value;
}

/* Reads a number that is followed by `ending`. */
static bool read_number(const char *text, int base, char ending, uint32_t *number) {
    char *end;
    unsigned long long value = text ? strtoull(text, &end, base) : 0;
    *number = (uint32_t)value;
    return text && end != text && *end == ending && value == *number;
}

bool png_note_read(char *text, png_note *note) {
    *note = (png_note){0};
    uint32_t grid;
    const char *size = take_value(&text, "size=");
    if (!read_number(size, 10, 'x', &note->width) ||
        !read_number(strchr(size, 'x') + 1, 10, '\0', &note->height) ||
        !read_number(take_value(&text, "scale="), 10, '\0', &note->scale) ||
        !read_number(take_value(&text, "grid="), 10, '\0', &grid) ||
        !read_number(take_value(&text, "alive="), 16, '\0', &note->alive) ||
        !read_number(take_value(&text, "dead="), 16, '\0', &note->dead)) {
        return false;
    }
    note->grid = grid;
    if (note->scale && (note->width % note->scale || note->height % note->scale)) return false;
    if (note->grid && note->scale < 2) return false;
    const char *kind = take_value(&text, "kind=");
    if (!kind) return true;
    note->is_matrix = strcmp(kind, "matrix") == 0;
    note->x = take_value(&text, "x=");
    note->y = take_value(&text, "y=");
    note->generation = take_value(&text, "gen=");
    note->rule = take_value(&text, "rule=");
    return note->x && note->y && note->generation && note->rule;
}

static life_status fill_world(const png_note *note, const life_matrix *cells, life_world *world,
                              life_error *err) {
    life_rect grid;
    life_grid(world, &grid);
    PICTURE_TRY(life_set_generation_text(world, note->generation, err));
    PICTURE_TRY(life_set_rect(world, grid.x, grid.y, cells, err));
    if (grid.width && grid.height) return LIFE_OK;
    return life_shift_text(world, grid.width ? "0" : note->x, grid.height ? "0" : note->y, err);
}

life_status png_note_load(const png_note *note, const life_matrix *cells,
                          const life_options *options, life_world **world, life_error *err) {
    life_options own = life_default_options();
    own.rule = note->rule;
    own.width = note->is_matrix ? cells->width : 0;
    own.height = note->is_matrix ? cells->height : 0;
    own.memory_bytes = options ? options->memory_bytes : 0;
    life_format format = note->is_matrix ? LIFE_FORMAT_PBM : LIFE_FORMAT_RLE;
    life_world *drawn = NULL;
    char *file = NULL;
    size_t size = 0;
    life_error why;
    life_status status = life_create(&own, &drawn, &why);
    if (status == LIFE_OK) status = fill_world(note, cells, drawn, &why);
    if (status == LIFE_OK) status = life_save_bytes(drawn, format, 0, &file, &size, &why);
    life_destroy(drawn);
    if (status == LIFE_ERR_MEMORY) return picture_fail(err, status, "%s", why.message);
    if (status != LIFE_OK) {
        return picture_fail(err, LIFE_ERR_INPUT, "the PNG's text chunk \"%s\" is wrong: %.900s",
                            PNG_NOTE_KEYWORD, why.message);
    }
    status = life_load_bytes(file, size, options, world, err);
    life_free(file);
    return status;
}
