/* A film in shared memory. */
#pragma once

#include "ipc/film.h"
#include "ipc/shm.h"

/* The argv[0] under which a game hands its process back to the command. */
#define FILM_RESTART_NAME "tickwarp-probe-restart"

/* Both return NULL, with errno set, on failure. */
struct film *film_file_create(char name[SHM_NAME_MAX]);
struct film *film_file_map(const char *name);

/* Makes it as new, for another run. */
void film_file_clear(struct film *film);

void film_file_unmap(struct film *film);
