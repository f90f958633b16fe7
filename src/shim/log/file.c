#include "shim/log/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/file.h"
#include "ipc/page_launch.h"
#include "shim/host/next.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

#define SUFFIX_MAX 100000
#define OPEN_FLAGS (O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)

static void name_in_directory(char *out, size_t size, const struct log_target *target)
{
    const char *directory = target->path;
    struct tm date = target->date;
    snprintf(out, size, "%s%s%.64s_%04d-%02d-%02d_%02d-%02d-%02d_%d.csv", directory,
             *text_basename(directory) ? "/" : "", text_program_name(program_invocation_name),
             date.tm_year + 1900, date.tm_mon + 1, date.tm_mday, date.tm_hour, date.tm_min,
             date.tm_sec, getpid());
}

/* "run.csv" becomes "run-2.csv". */
static void name_with_suffix(char *out, size_t size, const char *path, int suffix)
{
    const char *base = text_basename(path);
    const char *dot = strrchr(base, '.');
    int stem = (int)(dot && dot != base ? (size_t)(dot - path) : strlen(path));
    if (suffix == 1)
        snprintf(out, size, "%s", path);
    else
        snprintf(out, size, "%.*s-%d%s", stem, path, suffix, path + stem);
}

/* An empty file may be used, unless another process has just locked it for its own log. */
static int open_unused(const char *path)
{
    struct stat status;
    int fd = -1;
    if (file_status(AT_FDCWD, path, &status) != 0 ||
        (S_ISREG(status.st_mode) && status.st_size == 0)) {
        fd = open(path, OPEN_FLAGS | O_CREAT, 0666);
        if (fd < 0)
            return -1;
        bool locked = flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
        if (locked && file_status(fd, "", &status) == 0 && status.st_size == 0)
            return fd;
        close(fd);
    }
    errno = EEXIST;
    return -1;
}

/* A redirected stream is shared, not opened again, or the game's output would overwrite ours. */
static int open_stream(const char *path, const struct stat *status)
{
    int inherited = file_descriptor_named(path);
    if (inherited >= 0 && S_ISREG(status->st_mode))
        return fcntl(inherited, F_DUPFD_CLOEXEC, 0);
    int fd = open(path, OPEN_FLAGS);
    if (fd < 0 && errno == ENXIO && S_ISFIFO(status->st_mode))
        errno = EAGAIN; /* The pipe has no reader yet. */
    return fd;
}

static int open_target(struct log_file *file, const struct log_target *target)
{
    struct stat status;
    char wanted[sizeof(file->path) - 16];
    bool exists = file_status(AT_FDCWD, target->path, &status) == 0;
    file->is_in_directory |= exists && S_ISDIR(status.st_mode);
    if (file->is_in_directory)
        name_in_directory(wanted, sizeof(wanted), target);
    else
        snprintf(wanted, sizeof(wanted), "%s", target->path);
    if (exists && !S_ISDIR(status.st_mode) &&
        (!S_ISREG(status.st_mode) || file_descriptor_named(target->path) >= 0)) {
        name_with_suffix(file->path, sizeof(file->path), wanted, 1);
        return open_stream(target->path, &status);
    }
    for (int suffix = 1; suffix < SUFFIX_MAX; suffix++) {
        name_with_suffix(file->path, sizeof(file->path), wanted, suffix);
        int fd = open_unused(file->path);
        if (fd >= 0 && suffix > 1)
            message(MESSAGE_NOTICE, "%s exists, so the log is %s", wanted, file->path);
        if (fd >= 0 || errno != EEXIST)
            return fd;
    }
    return -1;
}

/* Games close descriptors that they did not open, and then reuse the numbers. */
static bool is_still_ours(const struct log_file *file)
{
    struct stat status;
    return file->is_open && file_status(file->fd, "", &status) == 0 &&
           status.st_dev == file->device && status.st_ino == file->inode;
}

/* A game started with stdout closed must not print into the log. */
static int above_standard_streams(int fd)
{
    if (fd < 0 || fd > STDERR_FILENO)
        return fd;
    int higher = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int error = errno;
    close(fd);
    errno = error;
    return higher;
}

static bool ensure_open(struct log_file *file, const struct log_target *target)
{
    if (is_still_ours(file))
        return true;
    bool again = file->is_open;
    struct stat status;
    int fd = again ? open(file->path, OPEN_FLAGS) : open_target(file, target);
    fd = above_standard_streams(fd);
    if (fd < 0 || file_status(fd, "", &status) != 0)
        return false;
    file->fd = fd;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    file->is_regular = S_ISREG(status.st_mode);
    file->is_named = file_descriptor_named(target->path) < 0;
    file->is_open = true;
    if (!again) {
        page_note_log(session_page(), file->path);
        message(MESSAGE_DETAIL, "logging to %s", file->path);
    }
    return true;
}

/* Takes back the part of a write that a full disk let through. */
static void undo_write(const struct log_file *file, size_t length)
{
    struct stat status;
    if (length > 0 && file->is_regular && file_status(file->fd, "", &status) == 0 &&
        ftruncate(file->fd, status.st_size - (off_t)length) != 0)
        message(MESSAGE_ERROR, "the last row of %s may be cut: %m", file->path);
}

/* Whether an error comes from a lack of something, and so may pass. */
static bool is_shortage(int error)
{
    return error == EMFILE || error == ENFILE || error == ENOMEM || error == ENOSPC ||
           error == EDQUOT;
}

enum log_outcome log_file_write(struct log_file *file, const struct log_target *target,
                                const char *text, size_t length)
{
    if (file->failed)
        return LOG_LOST;
    if (!ensure_open(file, target)) {
        if (errno == EAGAIN)
            return LOG_STALLED;
        if (is_shortage(errno)) {
            message(MESSAGE_ERROR,
                    "cannot open the log %s yet: %m. Its rows are kept until it can be",
                    target->path);
            return LOG_STALLED;
        }
        message(MESSAGE_ERROR, "cannot open the log %s: %m", file->path);
        file->failed = true;
        return LOG_LOST;
    }
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file->fd, text + done, length - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN && done == 0) {
            return LOG_STALLED;
        } else if (errno == EAGAIN || errno == EINTR) {
            log_file_await(file, 100); /* A terminal took only a part. */
        } else {
            message(MESSAGE_ERROR, "cannot write the log %s: %m", file->path);
            undo_write(file, done);
            return LOG_LOST;
        }
    }
    file->size += length;
    return LOG_WRITTEN;
}

void log_file_await(const struct log_file *file, int timeout_ms)
{
    struct pollfd stream = {file->is_open ? file->fd : -1, POLLOUT, 0};
    next.poll(&stream, 1, timeout_ms);
}

void log_file_close_if_deleted(struct log_file *file)
{
    struct stat status;
    if (!file->is_regular || !file->is_named || !is_still_ours(file) ||
        file_status(file->fd, "", &status) != 0 || status.st_nlink > 0)
        return;
    message(MESSAGE_ERROR,
            "the log %s was deleted, with its rows so far. Later rows go into a new file",
            file->path);
    close(file->fd);
    file->is_open = false;
    file->size = 0;
}

void log_file_close(struct log_file *file)
{
    if (is_still_ours(file))
        close(file->fd);
    file->is_open = file->failed = file->is_in_directory = false;
    file->size = 0;
}
