/* A part is one run of bytes in the file, so collective transfers would have nothing to merge.
 * Independent ones also let a rank fail without leaving the others inside MPI. */
#include "raster.h"

#include "group.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct open_raster {
    const raster_file *file;
    bool is_written;
    MPI_File handle;
} open_raster;

bool raster_can_share(const char *path) {
    if (!strncmp(path, "/dev/fd/", 8) || !strncmp(path, "/dev/std", 8) ||
        !strncmp(path, "/proc/", 6))
        return false;
    struct stat file;
    return stat(path, &file) == 0 ? S_ISREG(file.st_mode) : lstat(path, &file) != 0;
}

static life_status refuse(const open_raster *raster, const char *cause, life_error *err) {
    return fail(err, LIFE_ERR_IO, "cannot %s %.700s: %s", raster->is_written ? "write" : "read",
                raster->file->name, cause);
}

static life_status check_code(const open_raster *raster, int code, life_error *err) {
    if (code == MPI_SUCCESS) return LIFE_OK;
    char cause[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(code, cause, &length);
    return refuse(raster, cause, err);
}

/* MPI_File_open() is collective, and may hang if only some ranks see the file. */
static life_status check_access(const open_raster *raster, life_error *err) {
    int descriptor =
        open(raster->file->path, (raster->is_written ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    if (descriptor < 0)
        return refuse(raster,
                      errno == ENOENT ? "this rank does not see the folder that rank 0 sees"
                                      : strerror(errno),
                      err);
    close(descriptor);
    return LIFE_OK;
}

life_status raster_check(const raster_file *file, life_error *err) {
    return check_access(&(open_raster){file, true, MPI_FILE_NULL}, err);
}

static life_status transfer(const open_raster *raster, uint64_t at, void *bytes, size_t size,
                            life_error *err) {
    MPI_Offset offset = (MPI_Offset)(raster->file->offset + at);
    MPI_Status result;
    int count = (int)size, moved;
    int code = raster->is_written
                   ? MPI_File_write_at(raster->handle, offset, bytes, count, MPI_BYTE, &result)
                   : MPI_File_read_at(raster->handle, offset, bytes, count, MPI_BYTE, &result);
    TRY(check_code(raster, code, err));
    MPI_Get_count(&result, MPI_BYTE, &moved);
    if (moved == count) return LIFE_OK;
    return refuse(raster,
                  raster->is_written ? "the file system took only some of the rows"
                                     : "the file ends early",
                  err);
}

static life_status read_rows(board_part *part, const open_raster *raster, life_error *err) {
    const life_rect *image = &raster->file->image;
    size_t stride = row_bytes((int64_t)image->width);
    row_span rest =
        span_overlap(part->owned, (row_span){image->y, image->y + (int64_t)image->height});
    for (row_span rows; span_rows(rest) > 0; rest.first = rows.end) {
        rows = part_piece_of(part, rest);
        TRY(transfer(raster, (uint64_t)(rows.first - image->y) * stride, part->piece,
                     (size_t)span_rows(rows) * stride, err));
        TRY(part_set_columns(part, rows, image->x, (int64_t)image->width, part->piece, err));
    }
    return LIFE_OK;
}

static life_status write_rows(board_part *part, const open_raster *raster, life_error *err) {
    size_t stride = row_bytes(part->layout.width);
    for (row_span rest = part->owned, rows; span_rows(rest) > 0; rest.first = rows.end) {
        rows = part_piece_of(part, rest);
        TRY(part_get(part, rows, part->piece, err));
        TRY(transfer(raster, (uint64_t)rows.first * stride, part->piece,
                     (size_t)span_rows(rows) * stride, err));
    }
    return LIFE_OK;
}

static life_status move_rows(board_part *part, const raster_file *file, bool is_written,
                             life_error *err) {
    open_raster raster = {file, is_written, MPI_FILE_NULL};
    TRY(group_agree(check_access(&raster, err), err));
    int code =
        MPI_File_open(MPI_COMM_WORLD, file->path, is_written ? MPI_MODE_WRONLY : MPI_MODE_RDONLY,
                      MPI_INFO_NULL, &raster.handle);
    TRY(group_agree(check_code(&raster, code, err), err));
    life_status status =
        group_agree((is_written ? write_rows : read_rows)(part, &raster, err), err);
    int synced = status == LIFE_OK && is_written ? MPI_File_sync(raster.handle) : MPI_SUCCESS;
    int closed = MPI_File_close(&raster.handle);
    TRY(status);
    return group_agree(check_code(&raster, synced != MPI_SUCCESS ? synced : closed, err), err);
}

life_status raster_read(board_part *part, const raster_file *file, life_error *err) {
    return move_rows(part, file, false, err);
}

life_status raster_write(board_part *part, const raster_file *file, life_error *err) {
    return move_rows(part, file, true, err);
}
