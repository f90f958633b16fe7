#include "ipc/page_launch.h"

#include <unistd.h>

#include "base/text.h"
#include "ipc/page_layout.h"

bool page_has_launcher(const struct page *page)
{
    return page->has_launcher;
}

void page_set_has_launcher(struct page *page, bool has_launcher)
{
    page->has_launcher = has_launcher;
}

void page_note_names(struct page *page, const char *program, const char *app_id)
{
    text_copy_printable(page->program, program, sizeof(page->program));
    text_copy_printable(page->app_id, app_id, sizeof(page->app_id));
}

void page_note_relaunch(struct page *page)
{
    page->was_relaunched = 1;
}

void page_note_process(struct page *page, bool is_chosen)
{
    page_forget_exec(page);
    page->processes++;
    page->chosen += is_chosen;
}

void page_note_exec(struct page *page, const char *path, bool keeps_preload)
{
    /* When the entries run out the last one is reused, because a script starts its game last. */
    struct page_exec *exec = page->execs;
    while (exec < &page->execs[PAGE_EXECS - 1] &&
           !atomic_compare_exchange_strong(&exec->pid, &(int32_t){0}, getpid()))
        exec++;
    exec->pid = getpid();
    exec->keeps_preload = keeps_preload;
    text_copy_printable(exec->path, path, sizeof(exec->path));
}

void page_forget_exec(struct page *page)
{
    pid_t pid = getpid();
    for (int i = 0; i < PAGE_EXECS; i++)
        atomic_compare_exchange_strong(&page->execs[i].pid, &(int32_t){pid}, 0);
}

void page_note_log(struct page *page, const char *path)
{
    if (page->logs++ == 0)
        text_copy_printable(page->log_path, path, sizeof(page->log_path));
}

void page_note_dropped_rows(struct page *page, uint64_t rows)
{
    page->rows_dropped += rows;
}

bool page_first_mention(struct page *page, const char *text)
{
    uint32_t hash = text_hash(text) << 1 | 1; /* 0 marks a free entry */
    for (int i = 0; i < PAGE_MESSAGES; i++) {
        uint32_t found = 0;
        if (atomic_compare_exchange_strong(&page->message_hashes[i], &found, hash))
            return true;
        if (found == hash)
            return false;
    }
    return true;
}

struct launch_record page_launch_record(const struct page *page)
{
    struct launch_record record = {
        .was_relaunched = page->was_relaunched,
        .processes = page->processes,
        .chosen_processes = page->chosen,
        .logs = page->logs,
        .rows_dropped = page->rows_dropped,
    };
    text_copy_printable(record.first_log, page->log_path, sizeof(record.first_log));
    text_copy_printable(record.program, page->program, sizeof(record.program));
    text_copy_printable(record.app_id, page->app_id, sizeof(record.app_id));
    for (int i = PAGE_EXECS - 1; i >= 0; i--) {
        if (!page->execs[i].pid)
            continue;
        struct escaped_program *escaped = &record.escaped[record.escaped_count++];
        escaped->keeps_preload = page->execs[i].keeps_preload;
        text_copy_printable(escaped->path, page->execs[i].path, sizeof(escaped->path));
    }
    return record;
}
