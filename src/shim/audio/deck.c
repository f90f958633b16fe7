#include "shim/audio/deck.h"

#include <string.h>

#include "base/objects.h"
#include "ipc/page_steering.h"
#include "shim/host/callers.h"
#include "shim/session/message.h"
#include "shim/time/game_clock.h"

int deck_find(const struct deck_table *table, const void *handle)
{
    for (int i = 0; handle && i < DECKS_MAX; i++) {
        if (table->handles[i] == handle)
            return i;
    }
    return -1;
}

int deck_claim(struct deck_table *table, const void *handle)
{
    for (int tries = 0; tries < DECKS_MAX; tries++) {
        int i = (int)(table->next++ % DECKS_MAX);
        if (atomic_compare_exchange_strong(&table->handles[i], &(const void *){NULL}, handle))
            return i;
    }
    deck_say_left_alone("the game has too many streams");
    return -1;
}

enum audio deck_audio(void)
{
    return session_hooks_sound() ? page_audio(session_page(), session.options.audio) : AUDIO_REAL;
}

struct tape_motion deck_motion(void)
{
    enum audio audio = deck_audio();
    if (audio == AUDIO_REAL)
        return (struct tape_motion){1, false};
    struct moment now = game_clock_now();
    /* A game may wait for its sound on its way to a pause, and in a step. So the tape stops only
     * once the game has. */
    if (pause_is_confirmed(page_pause(session_page()), now.real))
        return (struct tape_motion){0, true};
    return (struct tape_motion){now.speed, audio == AUDIO_MUTE && now.speed != 1};
}

void deck_say_left_alone(const char *why)
{
    message(MESSAGE_NOTICE, "some sound keeps its real speed, because %s", why);
}

bool deck_enter_game(void)
{
    bool kept_real_time = this_thread.keeps_real_time;
    this_thread.keeps_real_time = false;
    return kept_real_time;
}

void deck_leave_game(bool kept_real_time)
{
    this_thread.keeps_real_time = kept_real_time;
}

bool deck_import(const void *sibling, const struct deck_import *imports, size_t count)
{
    struct object library;
    if (!object_at(sibling, &library))
        return false;
    for (size_t i = 0; i < count; i++) {
        void *function = object_symbol(&library, imports[i].name);
        if (!function) {
            deck_say_left_alone("its library is too old, or is a stand-in");
            return false;
        }
        memcpy(imports[i].pointer, &function, sizeof(function));
    }
    return true;
}
