#include "shim/log/log.h"

#include <linux/futex.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/host/race_detector.h"
#include "shim/log/file.h"
#include "shim/log/queue.h"
#include "shim/log/system.h"
#include "shim/session/background.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

#define WRITE_PERIOD_MS 100
/* This many waiting rows wake the writer early. */
#define WAKE_ROWS 1024
/* The writer ends when frames stop, so that it never keeps alive a process whose own threads have
 * all ended. The next frame starts it again. */
#define IDLE_NS (2 * NS_PER_S)
/* An exit waits this long for a file that takes no rows. */
#define DRAIN_TIMEOUT_NS (500 * NS_PER_MS)

/* This many logs may be started before the writer has come to the first of them. */
#define REQUESTS 8

/* A log that has been asked for. */
struct request {
    _Atomic int64_t began_ns;
    struct log_target target;
};

/* Logs are numbered from 1. The newest is open to rows, unless it has ended. */
static struct request requests[REQUESTS];
static _Atomic uint32_t newest;
static _Atomic uint32_t ended;
/* These come from `log-delay` and `log-duration`. */
static _Atomic int64_t not_before_ns;
static _Atomic int64_t duration_ns;

static struct {
    _Atomic bool claimed;
    _Atomic pid_t pid; /* 0 until `system` is set */
    struct log_system system;

    _Atomic uint32_t wake;
    _Atomic uint64_t queued;
    _Atomic uint64_t settled; /* how many of those were written or given up on */
    _Atomic uint64_t dropped;
} log_state;

/* Only the writer uses this. It has the text for one write, and the next row if that did
 * not fit. */
static struct {
    uint32_t log;
    bool is_closed;
    struct request request;
    struct log_file file;
    char text[LOG_BLOCK];
    size_t length;
    uint32_t rows;
    const struct log_row *next_row;
} chunk;

static void writer_run(void);
static struct background writer = {.name = "tickwarp-log", .run = writer_run};

static void count_dropped(uint64_t rows)
{
    log_state.dropped += rows;
    page_note_dropped_rows(session_page(), rows);
}

static void close_file(void)
{
    log_file_close(&chunk.file);
    chunk.is_closed = true;
}

/* Moves on to this log if it is a newer one. Returns false if it is closed, or its request was
 * overwritten. */
static bool switch_to(uint32_t log)
{
    if (log > chunk.log) {
        close_file();
        chunk.log = log;
        chunk.request = requests[log % REQUESTS];
        chunk.is_closed = newest - log >= REQUESTS - 1;
    }
    return log == chunk.log && !chunk.is_closed;
}

static void fill_chunk(void)
{
    for (;;) {
        if (!chunk.next_row && !(chunk.next_row = log_queue_pop()))
            return;
        if (chunk.next_row->log > chunk.log && chunk.rows > 0)
            return;
        if (!switch_to(chunk.next_row->log)) {
            count_dropped(1);
            log_state.settled++;
            chunk.next_row = NULL;
            continue;
        }
        if (chunk.file.size + chunk.length == 0)
            chunk.length = logrow_header(&log_state.system, chunk.text);
        char text[LOG_ROW_MAX];
        struct log_row row = *chunk.next_row;
        row.elapsed_ns -= chunk.request.began_ns;
        size_t length = logrow_format(&row, chunk.file.size + chunk.length, text);
        if (chunk.length + length > sizeof(chunk.text))
            return;
        memcpy(chunk.text + chunk.length, text, length);
        chunk.length += length;
        chunk.rows++;
        chunk.next_row = NULL;
    }
}

/* Returns false if the file is stalled. */
static bool write_backlog(void)
{
    uint32_t last_ended = ended;
    if (chunk.rows == 0)
        log_file_close_if_deleted(&chunk.file);
    do {
        fill_chunk();
        if (chunk.rows == 0)
            break;
        enum log_outcome outcome =
            log_file_write(&chunk.file, &chunk.request.target, chunk.text, chunk.length);
        if (outcome == LOG_STALLED && chunk.log == newest)
            return false;
        if (outcome != LOG_WRITTEN)
            count_dropped(chunk.rows);
        log_state.settled += chunk.rows;
        chunk.length = 0;
        chunk.rows = 0;
    } while (chunk.next_row);
    if (chunk.log <= last_ended)
        close_file();
    if (last_ended == newest)
        page_set_logging(session_page(), false);
    return true;
}

/* Returns true if the writer may end: a row that comes from now on will start another. */
static bool try_to_retire(uint64_t seen)
{
    writer.is_running = false;
    return log_state.queued + log_state.settled == seen ||
           atomic_exchange(&writer.is_running, true);
}

static void writer_run(void)
{
    if (!log_state.system.fields[LOG_KERNEL][0])
        log_system_describe(&log_state.system);
    uint64_t seen = 0; /* It changes whenever a row is queued or written. */
    struct real_time active = clock_now();
    while (!background_should_stop()) {
        uint32_t wake = log_state.wake;
        uint64_t progress = log_state.queued + log_state.settled;
        if (progress != seen) {
            seen = progress;
            active = clock_now();
        } else if (clock_now().ns - active.ns > IDLE_NS &&
                   (log_state.settled == log_state.queued || background_is_alone()) &&
                   try_to_retire(seen)) {
            return;
        }
        struct timespec period = timespec_from_ns(WRITE_PERIOD_MS * NS_PER_MS);
        if (write_backlog())
            next.syscall(SYS_futex, &log_state.wake, FUTEX_WAIT_PRIVATE, wake, &period);
        else
            log_file_await(&chunk.file, WRITE_PERIOD_MS);
    }
    write_backlog();
    writer.is_running = false;
}

static void writer_ensure(void)
{
    if (log_state.pid)
        background_ensure(&writer);
}

static void writer_wake(void)
{
    log_state.wake++;
    next.syscall(SYS_futex, &log_state.wake, FUTEX_WAKE_PRIVATE, 1);
}

/* The rows so far are the parent's to write. A child that draws starts a log of its own. */
void log_after_fork(void)
{
    log_file_close(&chunk.file);
    log_queue_reset();
    chunk.log = 0;
    chunk.length = 0;
    chunk.rows = 0;
    chunk.next_row = NULL;
    memset(&log_state, 0, sizeof(log_state));
    writer.is_running = false;
}

void log_set_target(const char *target, struct real_time now)
{
    bool is_open = newest > ended;
    if (target ? is_open && strcmp(target, requests[newest % REQUESTS].target.path) == 0 : !is_open)
        return;
    ended = newest;
    if (target) {
        struct request *request = &requests[(newest + 1) % REQUESTS];
        request->began_ns = now.ns;
        snprintf(request->target.path, sizeof(request->target.path), "%s", target);
        /* localtime_r takes a lock. If the writer held that during a fork, the child would hang on
         * it. */
        time_t date = (time_t)(clock_read_ns(CLOCK_REALTIME) / NS_PER_S);
        localtime_r(&date, &request->target.date);
        newest++;
    }
    if (target || !log_state.pid)
        page_set_logging(session_page(), target != NULL);
    if (is_open) {
        writer_ensure();
        writer_wake();
    }
}

void log_set_limits(struct real_time not_before, int64_t longest_ns)
{
    not_before_ns = not_before.ns;
    duration_ns = longest_ns;
}

bool log_claim(struct real_time now)
{
    return newest > ended && now.ns >= not_before_ns && !log_state.claimed &&
           !atomic_exchange(&log_state.claimed, true);
}

void log_start(const struct log_system *system, struct real_time began)
{

    log_state.system = *system;
    requests[newest % REQUESTS].began_ns = began.ns;
    log_state.pid = getpid();
    writer_ensure();
}

void log_push(struct log_row *row)
{
    row->log = newest;
    uint32_t last_ended = ended;
    if (row->log == last_ended || !log_state.claimed)
        return;
    if (duration_ns && log_state.pid &&
        row->elapsed_ns - requests[row->log % REQUESTS].began_ns > duration_ns) {
        if (last_ended < row->log &&
            atomic_compare_exchange_strong(&ended, &last_ended, row->log)) {
            message(MESSAGE_NOTICE, "the log has reached its log-duration, and has ended");
            writer_ensure();
        }
        return;
    }
    uint32_t backlog = log_queue_push(row);
    if (backlog == 0)
        count_dropped(1);
    else
        log_state.queued++;
    writer_ensure();
    if (backlog == WAKE_ROWS)
        writer_wake();
}

void log_drain(bool in_handler)
{
    if (!log_state.pid || log_state.pid != getpid())
        return;
    if (!in_handler && !atomic_exchange(&writer.is_running, true)) {
        log_file_close_if_deleted(&chunk.file); /* No writer is running that would notice. */
        writer.is_running = false;
    }
    uint64_t goal = log_state.queued;
    uint64_t settled = log_state.settled;
    if (settled < goal && !in_handler) {
        writer.failed_ns = 0; /* This is the last chance. */
        writer_ensure();
    }
    struct real_time now = clock_now();
    for (struct real_time progress = now;
         settled < goal && writer.is_running && now.ns - progress.ns < DRAIN_TIMEOUT_NS;) {
        writer_wake();
        now = delay_roughly((struct real_time){now.ns + 200 * NS_PER_US}, now);
        if (log_state.settled != settled)
            progress = now;
        settled = log_state.settled;
    }
    uint64_t unwritten = goal > settled ? goal - settled : 0;
    page_note_dropped_rows(session_page(), unwritten);
    unsigned long long lost = log_state.dropped + unwritten;
    /* The launcher's summary has the count, even if the game is killed. */
    if (lost == 0 || (page_has_launcher(session_page()) && !session.quiet))
        return;
    race_detector_suspend();
    message(MESSAGE_ERROR, "dropped %llu rows of the log %s, which could not take them", lost,
            requests[newest % REQUESTS].target.path);
    race_detector_resume();
}
