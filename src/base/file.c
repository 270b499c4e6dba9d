#define _GNU_SOURCE /* O_TMPFILE and sync_file_range(), each used only where it exists */
#include "base/file.h"

#include "base/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_TEMPORARY_NAMES = 10000, WRITEBACK_BYTES = 4 << 20 };

life_status life_file_open(const char *path, life_file *file, life_error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return life_fail_io(err, "read", path, errno);
    file->descriptor = descriptor;
    return LIFE_OK;
}

void life_file_close(life_file *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    file->descriptor = -1;
}

int life_file_read(void *buffer, size_t capacity, size_t *count, void *file) {
    for (;;) {
        ssize_t got = read(((life_file *)file)->descriptor, buffer, capacity);
        if (got >= 0) {
            *count = (size_t)got;
            return 0;
        }
        if (errno != EINTR) return errno;
    }
}

bool life_path_is_gzip(const char *path) {
    size_t length = strlen(path);
    return length >= 3 && strcasecmp(path + length - 3, ".gz") == 0;
}

/* What a path stands for. The functions below return 0 or an errno value. */
typedef struct target {
    enum { NEW_FILE, OLD_FILE, DEVICE, DESCRIPTOR } kind;
    char path[PATH_MAX]; /* whose last part is no symbolic link */
    int folder_length;   /* of the part up to and including the last slash */
    int descriptor;
    struct stat old;
} target;

/* The open descriptor that a path names, or -1. Renaming over the file behind it would lose what
 * a shell's >> had put there. */
static int descriptor_named(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) != 0) continue;
        char *end;
        long number = strtol(path + length, &end, 10);
        if (end > path + length && !*end && number >= 0 && number <= INT_MAX) return (int)number;
    }
    return -1;
}

static int follow_link(target *to) {
    char link[PATH_MAX];
    ssize_t length = readlink(to->path, link, sizeof link);
    if (length < 0) return errno;
    size_t kept = link[0] == '/' ? 0 : (size_t)to->folder_length;
    if (kept + (size_t)length >= sizeof to->path) return ENAMETOOLONG;
    memcpy(to->path + kept, link, (size_t)length);
    to->path[kept + (size_t)length] = '\0';
    return 0;
}

static int find_target(const char *path, target *to) {
    size_t length = strlen(path);
    if (length == 0) return ENOENT;
    if (length >= sizeof to->path) return ENAMETOOLONG;
    memcpy(to->path, path, length + 1);
    for (int links = 0; links < MAX_LINKS; links++) {
        const char *slash = strrchr(to->path, '/');
        to->folder_length = slash ? (int)(slash + 1 - to->path) : 0;
        to->descriptor = descriptor_named(to->path);
        if (to->descriptor >= 0) {
            to->kind = DESCRIPTOR;
            int flags = fcntl(to->descriptor, F_GETFL);
            return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
        }
        to->kind = NEW_FILE;
        if (stat(to->path, &to->old) == 0) {
            if (S_ISDIR(to->old.st_mode)) return EISDIR;
            if (faccessat(AT_FDCWD, to->path, W_OK, AT_EACCESS) != 0) return errno;
            to->kind = S_ISREG(to->old.st_mode) ? OLD_FILE : DEVICE;
        } else if (errno != ENOENT) {
            return errno;
        }
        struct stat own;
        if (to->kind == DEVICE || lstat(to->path, &own) != 0 || !S_ISLNK(own.st_mode)) return 0;
        int failure = follow_link(to);
        if (failure) return failure;
    }
    return ELOOP;
}

/* The file being written. */
typedef struct draft {
    int descriptor;
    char path[PATH_MAX + 64]; /* empty while it has no name */
    bool is_temporary;
    size_t unsynced_bytes;
} draft;

static int open_folder(const target *to, int flags) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", to->folder_length, to->path);
    return open(folder, flags | O_CLOEXEC, to->kind == OLD_FILE ? 0600 : 0666);
}

/* Gives the draft an unused name beside the target, creating it unless it is already open. */
static int name_draft(const target *to, draft *file) {
    char nameless[32];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file->descriptor);
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        snprintf(file->path, sizeof file->path, "%.*s.life-%ld-%d.tmp", to->folder_length, to->path,
                 (long)getpid(), attempt);
        if (file->descriptor >= 0) {
            if (linkat(AT_FDCWD, nameless, AT_FDCWD, file->path, AT_SYMLINK_FOLLOW) == 0) return 0;
        } else {
            file->descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                    to->kind == OLD_FILE ? 0600 : 0666);
            if (file->descriptor >= 0) return 0;
        }
        if (errno != EEXIST) break;
    }
    file->path[0] = '\0';
    return errno;
}

static int open_draft(const target *to, draft *file) {
    if (to->kind == DESCRIPTOR || to->kind == DEVICE) {
        file->descriptor = to->kind == DEVICE ? open(to->path, O_WRONLY | O_NOCTTY | O_CLOEXEC)
                                              : fcntl(to->descriptor, F_DUPFD_CLOEXEC, 0);
        return file->descriptor < 0 ? errno : 0;
    }
    file->is_temporary = true;
#ifdef O_TMPFILE
    /* A file with no name leaves nothing behind if the process is killed. */
    if (access("/proc/self/fd", X_OK) == 0)
        file->descriptor = open_folder(to, O_TMPFILE | O_WRONLY);
    if (file->descriptor >= 0) return 0;
#endif
    return name_draft(to, file);
}

static void discard_draft(draft *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    if (file->path[0]) unlink(file->path);
}

static int write_draft(const void *bytes, size_t count, void *user) {
    draft *file = user;
    for (size_t done = 0; done < count;) {
        ssize_t put = write(file->descriptor, (const char *)bytes + done, count - done);
        if (put < 0 && errno != EINTR) return errno;
        if (put > 0) done += (size_t)put;
    }
#ifdef SYNC_FILE_RANGE_WRITE
    /* The disk works while we do, which leaves little for fsync() to wait for. */
    file->unsynced_bytes += count;
    if (file->is_temporary && file->unsynced_bytes >= WRITEBACK_BYTES) {
        sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
        file->unsynced_bytes = 0;
    }
#endif
    return 0;
}

/* Only a privileged process may give a file away, and some file systems have no modes, so this
 * keeps what it can. */
static void keep_permissions(const struct stat *old, int descriptor) {
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 07777U : 0777U));
}

static int commit_draft(const target *to, draft *file) {
    if (!file->is_temporary) return 0;
    if (to->kind == OLD_FILE) keep_permissions(&to->old, file->descriptor);
    if (fsync(file->descriptor) != 0 && errno != EINVAL) return errno;
    int failure = file->path[0] ? 0 : name_draft(to, file);
    if (failure) return failure;
    if (rename(file->path, to->path) != 0) return errno;
    file->path[0] = '\0';
    int folder = open_folder(to, O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return 0;
}

life_status life_file_check_writable(const char *path, life_error *err) {
    target to = {0};
    int failure = find_target(path, &to);
    /* Opening a pipe would wait for its reader, and closing it would end the reader's input. */
    if (!failure && (to.kind == NEW_FILE || to.kind == OLD_FILE)) {
        draft file = {.descriptor = -1};
        failure = open_draft(&to, &file);
        discard_draft(&file);
    }
    return failure ? life_fail_io(err, "write", path, failure) : LIFE_OK;
}

life_status life_replace_file(const char *path, life_produce_fn *produce, void *user,
                              life_error *err) {
    if (!path || !produce)
        return life_fail(err, LIFE_ERR_ARGUMENT, "replacing a file needs a path and a producer");
    target to = {0};
    draft file = {.descriptor = -1};
    life_status status = LIFE_OK;
    int failure = find_target(path, &to);
    if (!failure) failure = open_draft(&to, &file);
    if (!failure) status = produce(write_draft, &file, user, err);
    if (!failure && status == LIFE_OK) failure = commit_draft(&to, &file);
    discard_draft(&file);
    if (failure) return life_fail_io(err, "write", path, failure);
    return status;
}
