/* Files in /dev/shm that only their user can reach. Steam's container shares that directory with
 * the host, but not XDG_RUNTIME_DIR. Only the last three functions allocate. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define SHM_NAME_MAX 64

/* Both return a mapping, or NULL with errno set. A new file is all zero. */
void *shm_create(char name[SHM_NAME_MAX], size_t size);
/* Refuses a file of another user or size. */
void *shm_map(const char *name, size_t size);

/* Whether any process maps it. */
bool shm_is_used(const char *name);

/* Takes the lock that writers share. Returns a descriptor, whose closing releases it, or -1 with
 * errno set, which is EAGAIN while another process has the lock. */
int shm_lock_for_writing(const char *name);

void shm_remove(const char *name);

/* Whether that process maps it. Returns `otherwise` if its maps cannot be read. */
bool shm_is_used_by(const char *name, pid_t pid, bool otherwise);

/* Calls `visit` with the name of every file that may be one of ours. */
void shm_each(void (*visit)(const char *name, void *data), void *data);

/* Removes the files of this user's dead launches. */
void shm_sweep(void);
