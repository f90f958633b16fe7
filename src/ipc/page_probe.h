/* The part of the shared page through which a probe asks a game to play a film (ipc/film.h). */
#pragma once

#include "ipc/cue.h"
#include "ipc/page.h"
#include "time/probe_clock.h"

/* One probe may work on a game at a time. Returns false if another one that is alive does. */
bool page_claim_for_probe(struct page *page);
void page_release_from_probe(struct page *page);

/* Returns the pid of the probe that works on the game, or 0 if none that is alive does. */
pid_t page_prober(const struct page *page);

/* Asks the game to play the film in this file. `serial` is not 0, and differs for each film. */
void page_offer_film(struct page *page, const char name[SHM_NAME_MAX], uint32_t serial);

/* Claims a game that has not started yet, and gives it the probe's clock and this film. The clock
 * always starts at the same time, and the calendar at `date_ns`. */
void page_start_film(struct page *page, const char name[SHM_NAME_MAX], int64_t date_ns);

/* Returns the serial of the film that the game is to play, or 0 if there is none. */
uint32_t page_film_serial(const struct page *page);
void page_film_name(const struct page *page, char name[SHM_NAME_MAX]);

/* Ends the request, if it is still for the film with this serial. Returns whether it was. */
bool page_withdraw_film(struct page *page, uint32_t serial);

struct probe_clock *page_probe_clock(struct page *page);
struct cue *page_cue(struct page *page);

/* The swap interval that the game last asked for tells the probe whether vsync is its limiter. */
void page_set_swap_interval(struct page *page, int interval);
int page_swap_interval(const struct page *page);
