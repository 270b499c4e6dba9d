/* A frame holds only the rectangle that changed. Within it, pixels that did not change are
 * transparent if the palette has an entry to spare. */
#include "pictures/gif.h"

#include "pictures/failure.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { INK_UNCHANGED = INK_GRID + 1, SMALL_PALETTE_BITS = 2, FULL_PALETTE_BITS = 8 };

/* In the view's pixels; `right` and `bottom` are just outside. */
typedef struct patch {
    uint32_t left, top, right, bottom;
} patch;

static int put_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    outlet *out = file->UserData;
    outlet_put(out, bytes, (size_t)count);
    return out->failure ? 0 : count;
}

static life_status giflib_failed(const gif_writer *gif, life_error *err) {
    const char *cause = GifErrorString(gif->file->Error);
    return picture_fail(err, LIFE_ERR_IO, "cannot write the GIF: %s", cause ? cause : "unknown");
}

static bool has_spare_ink(const picture *image) { return image->ink_count <= INK_UNCHANGED; }

static bool put_header(const gif_writer *gif) {
    const picture *image = gif->image;
    GifColorType colours[MAX_INKS];
    for (int i = 0; i < MAX_INKS; i++) {
        uint32_t rgb = image->palette[i];
        colours[i] = (GifColorType){rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff};
    }
    int bits = has_spare_ink(image) ? SMALL_PALETTE_BITS : FULL_PALETTE_BITS;
    ColorMapObject palette = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours};
    static const char loop_extension[] = "NETSCAPE2.0";
    static const unsigned char for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, (int)image->width, (int)image->height, 8, INK_DEAD,
                             &palette) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof loop_extension - 1, loop_extension) &&
           EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(gif->file);
}

life_status gif_start(gif_writer *gif, const picture *image, int delay, outlet *out,
                      life_error *err) {
    *gif = (gif_writer){.image = image, .delay = delay};
    gif->shown = malloc((size_t)image->view->width * image->view->height);
    gif->rows = malloc((size_t)image->width * 2);
    gif->file = EGifOpen(out, put_bytes, NULL);
    if (!gif->shown || !gif->rows || !gif->file) return picture_no_memory(err);
    return put_header(gif) ? LIFE_OK : giflib_failed(gif, err);
}

/* Never empty, because a frame cannot be. */
static patch changed_patch(const gif_writer *gif) {
    uint32_t width = gif->image->view->width, height = gif->image->view->height;
    if (!gif->has_frames) return (patch){0, 0, width, height};
    patch changed = {width, height, 0, 0};
    for (uint32_t y = 0; y < height; y++) {
        const uint8_t *now = gif->image->inks + (size_t)y * width;
        const uint8_t *was = gif->shown + (size_t)y * width;
        if (memcmp(now, was, width) == 0) continue;
        uint32_t left = 0, right = width;
        while (now[left] == was[left]) left++;
        while (now[right - 1] == was[right - 1]) right--;
        if (left < changed.left) changed.left = left;
        if (right > changed.right) changed.right = right;
        if (y < changed.top) changed.top = y;
        changed.bottom = y + 1;
    }
    return changed.bottom ? changed : (patch){0, 0, 1, 1};
}

static bool put_frame(const gif_writer *gif, patch area) {
    const picture *image = gif->image;
    bool see_through = gif->has_frames && has_spare_ink(image);
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = gif->delay,
                                    .TransparentColor =
                                        see_through ? INK_UNCHANGED : NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    int length = (int)EGifGCBToExtension(&control, extension);
    uint32_t left = area.left * image->scale, width = area.right * image->scale - left;
    uint32_t top = area.top * image->scale, height = area.bottom * image->scale - top;
    if (!EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, length, extension) ||
        !EGifPutImageDesc(gif->file, (int)left, (int)top, (int)width, (int)height, false, NULL)) {
        return false;
    }
    picture before = *image;
    before.inks = gif->shown;
    uint8_t *now = gif->rows, *was = gif->rows + image->width;
    for (uint32_t y = top; y < top + height; y++) {
        picture_row(image, y, now);
        if (see_through) {
            picture_row(&before, y, was);
            for (size_t x = left; x < left + width; x++) {
                now[x] = now[x] == was[x] ? INK_UNCHANGED : now[x];
            }
        }
        if (!EGifPutLine(gif->file, now + left, (int)width)) return false;
    }
    return true;
}

life_status gif_add_frame(gif_writer *gif, life_error *err) {
    if (!put_frame(gif, changed_patch(gif))) return giflib_failed(gif, err);
    const life_view *view = gif->image->view;
    memcpy(gif->shown, gif->image->inks, (size_t)view->width * view->height);
    gif->has_frames = true;
    return LIFE_OK;
}

void gif_end(gif_writer *gif) {
    if (gif->file) EGifCloseFile(gif->file, NULL);
    free(gif->shown);
    free(gif->rows);
}
