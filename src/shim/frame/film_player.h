/* The game's side of `tickwarp probe`. It plays the script of a film (ipc/film.h) in place of the
 * cap and the time options, and leaves its shots there. */
#pragma once

#include "shim/frame/adapter.h"

bool film_player_is_asked(void);

/* These come before and after a present while a film is asked for. The first returns whether the
 * frame is part of the film, and only then must the second follow. */
bool film_player_before_present(struct frame *frame);
void film_player_after_present(struct frame *frame);

/* This comes at the beat of a simulation thread that does not present, while a film is asked for.
 */
void film_player_beat(void);
