/* An input script, as a person types it or as `tickwarp record` writes it. docs/replay.md has the
 * format. All times are game time since the first frame. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "ipc/cue.h"

#define SCRIPT_VERSION 1
#define SCRIPT_SECONDS_MAX 86400
#define SCRIPT_BUTTON_MAX 255

/* A key is a keysym in lower case, and a point lies in the window. */
struct script_event {
    int64_t time_ns;
    enum input_kind kind;
    int32_t a;
    int32_t b;
};

/* The checksum of the picture of the frame that begins at this time. */
struct script_picture {
    int64_t time_ns;
    uint32_t checksum;
};

/* What a game finds as it starts. */
struct script_start {
    uint32_t seed;
    int64_t date_s;   /* since 1970 */
    int64_t clock_ns; /* the game's clock at its first frame, or 0 if that is not known */
    bool has_pointer;
    int16_t pointer[2]; /* on the screen */
};

/* Each array is in the order of time. Only a recording has frames and pictures. */
struct input_script {
    GArray *events;
    GArray *frames; /* int64_t: when each frame begins */
    GArray *pictures;
    int64_t end_ns; /* NS_FOREVER if the game is to play on */
    struct script_start start;
};

/* Returns NULL, or else what is wrong, as a new string. The script must be freed either way. */
char *input_script_read(struct input_script *script, FILE *file);
void input_script_free(struct input_script *script);

/* Returns false, having said why, if the file cannot be read or has a bad line. */
bool input_script_load(struct input_script *script, const char *path);

static inline bool input_script_is_recording(const struct input_script *script)
{
    return script->frames->len > 0;
}

static inline const struct script_event *input_script_event(const struct input_script *script,
                                                            size_t index)
{
    return index < script->events->len ? &g_array_index(script->events, struct script_event, index)
                                       : NULL;
}

/* Returns when a frame begins, or NS_FOREVER if the script does not have it. */
static inline int64_t input_script_frame_ns(const struct input_script *script, size_t index)
{
    return index < script->frames->len ? g_array_index(script->frames, int64_t, index) : NS_FOREVER;
}

/* These append lines that input_script_read takes. */
void input_script_put_head(GString *text, struct script_start start);
void input_script_put_event(GString *text, struct script_event event);
void input_script_put_picture(GString *text, struct script_picture picture);
void input_script_put_frame(GString *text, int64_t time_ns);
void input_script_put_end(GString *text, int64_t time_ns);
