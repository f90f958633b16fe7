#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/input/input_script.h"
#include "cli/logs/lines.h"
#include "cli/settings/key_combo.h"
#include "cli/util/args.h"
#include "cli/util/say.h"

/* No valid line has this many words. */
#define WORDS_MAX 5
#define BLANKS " \t"

/* Each reader returns NULL, or else what is wrong with its words, as a new string. */
struct action {
    const char *name;
    const char *form; /* with as many words as the line must have */
    char *(*read)(struct input_script *script, int64_t time_ns, char **words);
};

static char *add_event(struct input_script *script, struct script_event event)
{
    g_array_append_val(script->events, event);
    return NULL;
}

static bool read_whole(const char *word, int64_t low, int64_t high, int64_t *out)
{
    bool is_negative = *word == '-';
    struct ratio size;
    const char *end = text_read_ratio(word + (is_negative || *word == '+'), &size);
    if (!end || *end || size.num % size.den != 0)
        return false;
    *out = size.num / size.den * (is_negative ? -1 : 1);
    return *out >= low && *out <= high;
}

static char *add_press(struct input_script *script, struct script_event event, const char *word)
{
    event.b = text_is(word, "down");
    if (event.b || text_is(word, "up"))
        return add_event(script, event);
    return format("'%.40s' is neither down nor up; did you mean %s?", word,
                  args_nearer(word, strlen(word), "down", "up"));
}

static char *read_key(struct input_script *script, int64_t time_ns, char **words)
{
    uint32_t keysym = key_named(words[0]);
    if (keysym)
        return add_press(script, (struct script_event){time_ns, INPUT_KEY, (int32_t)keysym, 0},
                         words[1]);
    g_autofree char *nearest = key_nearest_name(words[0]);
    return format("there is no key '%.40s'; did you mean %s?", words[0], nearest);
}

static char *read_button(struct input_script *script, int64_t time_ns, char **words)
{
    int64_t number;
    if (!read_whole(words[0], 1, SCRIPT_BUTTON_MAX, &number))
        return format("there is no button '%.40s'. The left, middle and right ones are 1, 2 and 3, "
                      "and the wheel is 4 and 5",
                      words[0]);
    return add_press(script, (struct script_event){time_ns, INPUT_BUTTON, (int32_t)number, 0},
                     words[1]);
}

static char *read_pixels(int16_t pixels[2], char **words)
{
    for (int i = 0; i < 2; i++) {
        int64_t number;
        if (!read_whole(words[i], -INT16_MAX, INT16_MAX, &number))
            return format("'%.40s' is not a whole number of pixels from -%d to %d", words[i],
                          INT16_MAX, INT16_MAX);
        pixels[i] = (int16_t)number;
    }
    return NULL;
}

static char *add_motion(struct input_script *script, int64_t time_ns, enum input_kind kind,
                        char **words)
{
    int16_t pixels[2] = {0};
    char *why = read_pixels(pixels, words);
    return why ? why
               : add_event(script, (struct script_event){time_ns, kind, pixels[0], pixels[1]});
}

static char *read_move(struct input_script *script, int64_t time_ns, char **words)
{
    return add_motion(script, time_ns, INPUT_MOVE, words);
}

static char *read_point(struct input_script *script, int64_t time_ns, char **words)
{
    return add_motion(script, time_ns, INPUT_POINT, words);
}

static char *read_end(struct input_script *script, int64_t time_ns, char **words)
{
    script->end_ns = min64(script->end_ns, time_ns);
    return NULL;
}

static char *read_frame(struct input_script *script, int64_t time_ns, char **words)
{
    g_array_append_val(script->frames, time_ns);
    return NULL;
}

static char *read_picture(struct input_script *script, int64_t time_ns, char **words)
{
    guint64 checksum;
    if (!g_ascii_string_to_unsigned(words[0], 16, 0, UINT32_MAX, &checksum, NULL))
        return format("'%.40s' is not a checksum of eight hexadecimal digits", words[0]);
    struct script_picture picture = {time_ns, (uint32_t)checksum};
    g_array_append_val(script->pictures, picture);
    return NULL;
}

static char *read_version(struct input_script *script, int64_t unused, char **words)
{
    int64_t version;
    if (read_whole(words[0], 1, SCRIPT_VERSION, &version))
        return NULL;
    return format("this tickwarp reads scripts of version %d, and not of '%.40s'", SCRIPT_VERSION,
                  words[0]);
}

static char *read_seed(struct input_script *script, int64_t unused, char **words)
{
    guint64 seed;
    if (!g_ascii_string_to_unsigned(words[0], 10, 0, UINT32_MAX, &seed, NULL))
        return format("'%.40s' is not a seed from 0 to %u", words[0], UINT32_MAX);
    script->start.seed = (uint32_t)seed;
    return NULL;
}

static char *read_date(struct input_script *script, int64_t unused, char **words)
{
    g_autofree char *upper = g_ascii_strup(words[0], -1);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(upper, NULL);
    script->start.date_s = date ? g_date_time_to_unix(date) : 0;
    if (script->start.date_s >= SCRIPT_SECONDS_MAX && script->start.date_s <= UINT32_MAX)
        return NULL;
    return format("'%.40s' is not a date from 1971 to 2105, such as 2026-12-30T18:00:00Z",
                  words[0]);
}

static char *read_pointer(struct input_script *script, int64_t unused, char **words)
{
    script->start.has_pointer = true;
    return read_pixels(script->start.pointer, words);
}

static char *read_clock(struct input_script *script, int64_t unused, char **words)
{
    if (g_ascii_string_to_signed(words[0], 10, 0, SCRIPT_SECONDS_MAX * NS_PER_S,
                                 &script->start.clock_ns, NULL))
        return NULL;
    return format("'%.40s' is not a number of nanoseconds, of up to a day", words[0]);
}

static const struct action timed_actions[] = {
    {"key", "1.5 key space down", read_key},
    {"button", "2.0 button 1 down", read_button},
    {"move", "2.1 move 12 -3", read_move},
    {"point", "2.2 point 320 200", read_point},
    {"end", "4.0 end", read_end},
    {"frame", "0.016667 frame", read_frame},
    {"picture", "0.5 picture 9f3a22c1", read_picture},
    {0},
};

static const struct action settings[] = {
    {"version", "version 1", read_version},
    {"seed", "seed 12345", read_seed},
    {"date", "date 2026-12-30T18:00:00Z", read_date},
    {"pointer", "pointer 512 384", read_pointer},
    {"clock-ns", "clock-ns 100000000000", read_clock},
    {0},
};

static const struct action *nearest_action(const struct action *actions, const char *word)
{
    const struct action *nearest = actions;
    for (const struct action *action = actions; action->name; action++) {
        if (text_is(word, action->name))
            return action;
        if (args_nearer(word, strlen(word), nearest->name, action->name) != nearest->name)
            nearest = action;
    }
    return nearest;
}

/* Ends the list with NULL, and returns its length. */
static int split(char *text, char *words[WORDS_MAX + 1])
{
    int count = 0;
    text[strcspn(text, "#")] = '\0';
    for (char *word; count < WORDS_MAX && (word = strsep(&text, BLANKS));) {
        if (*word)
            words[count++] = word;
    }
    words[count] = NULL;
    return count;
}

static char *complain_of_form(const struct action *action, int count)
{
    int needed = 1;
    for (const char *at = action->form; *at; at++)
        needed += *at == ' ';
    if (count == needed)
        return NULL;
    return format("it has too %s words; such a line is like '%s'", count < needed ? "few" : "many",
                  action->form);
}

static char *complain_of_start(const char *word)
{
    const struct action *setting = nearest_action(settings, word);
    if (text_distance(word, strlen(word), setting->name) <= 2)
        return format("'%.40s' is not known; did you mean %s?", word, setting->name);
    return format("it must start with a time in seconds, from 0 to %d, and not with '%.40s'. Put "
                  "spaces or tabs between words, and # before a comment",
                  SCRIPT_SECONDS_MAX, word);
}

static char *read_line(struct input_script *script, char *text)
{
    char *words[WORDS_MAX + 1];
    int count = split(text, words);
    if (count == 0)
        return NULL;
    struct ratio seconds = {0, 1};
    const char *end = text_read_ratio(words[0], &seconds);
    bool is_timed = end && !*end && ratio_value(seconds) <= SCRIPT_SECONDS_MAX;
    if (is_timed && count == 1)
        return format("it has a time and nothing else; such a line is like '%s'",
                      timed_actions->form);
    const char *name = words[is_timed];
    const struct action *action = nearest_action(is_timed ? timed_actions : settings, name);
    if (!text_is(name, action->name))
        return is_timed ? format("'%.40s' is not known; did you mean %s?", name, action->name)
                        : complain_of_start(name);
    char *why = complain_of_form(action, count);
    int64_t time_ns = llround(ratio_value(seconds) * 1e6) * NS_PER_US;
    return why ? why : action->read(script, time_ns, words + is_timed + 1);
}

/* Every element begins with its time. GLib's sort keeps equal elements in their order. */
static int by_time(const void *a, const void *b)
{
    int64_t x = *(const int64_t *)a;
    int64_t y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

char *input_script_read(struct input_script *script, FILE *file)
{
    *script = (struct input_script){
        .events = g_array_new(false, false, sizeof(struct script_event)),
        .frames = g_array_new(false, false, sizeof(int64_t)),
        .pictures = g_array_new(false, false, sizeof(struct script_picture)),
        .end_ns = NS_FOREVER,
        .start.date_s = time(NULL),
    };
    g_autofree struct lines *lines = allocate(NULL, 1, sizeof(*lines));
    g_autofree char *why = NULL;
    lines_open(lines, file);
    for (struct line line; !why && lines_next(lines, &line);)
        why = read_line(script, line.text);
    lines_close(lines);
    if (why || lines->failure)
        return format("line %ld: %s", lines->number, why ? why : lines->failure);
    if (!script->events->len && !script->frames->len && script->end_ns == NS_FOREVER)
        return format("it has no input; a line is like '%s'", timed_actions->form);
    g_array_sort(script->events, by_time);
    g_array_sort(script->frames, by_time);
    g_array_sort(script->pictures, by_time);
    return NULL;
}

void input_script_free(struct input_script *script)
{
    g_array_unref(script->events);
    g_array_unref(script->frames);
    g_array_unref(script->pictures);
}

bool input_script_load(struct input_script *script, const char *path)
{
    FILE *file = fopen(path, "re");
    g_autofree char *why = file ? input_script_read(script, file) : format("%m");
    if (file)
        fclose(file);
    if (why)
        say("cannot use the script %s: %s", path, why);
    return !why;
}
