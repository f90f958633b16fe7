#include "ipc/film_file.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#define FILM_VERSION 0x6d6c0003

struct film *film_file_create(char name[SHM_NAME_MAX])
{
    struct film *film = shm_create(name, sizeof(*film));
    if (film)
        film->version = FILM_VERSION;
    return film;
}

struct film *film_file_map(const char *name)
{
    struct film *film = shm_map(name, sizeof(*film));
    if (!film || film->version == FILM_VERSION)
        return film;
    film_file_unmap(film);
    errno = EPROTO;
    return NULL;
}

void film_file_clear(struct film *film)
{
    memset(film, 0, offsetof(struct film, stills));
    for (int i = 0; i < FILM_STILLS; i++)
        film->stills[i].width = 0;
    film->version = FILM_VERSION;
}

void film_file_unmap(struct film *film)
{
    munmap(film, sizeof(*film));
}
