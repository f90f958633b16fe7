/* Reading an input script, and writing it again. */
#include <string.h>

#include "cli/probe/input_plan.h"
#include "fuzz.h"

static char *read_text(struct input_script *script, const void *text, size_t size)
{
    FILE *file = fmemopen((void *)text, size, "r");
    char *why = input_script_read(script, file);
    fclose(file);
    return why;
}

static void check_written(const struct input_script *script)
{
    g_autoptr(GString) text = g_string_new(NULL);
    input_script_put_head(text, script->start);
    input_script_put_frame(text, 0);
    int64_t last_ns = 0;
    const struct script_event *event;
    for (size_t i = 0; (event = input_script_event(script, i)); i++) {
        REQUIRE(event->time_ns >= last_ns && event->time_ns <= SCRIPT_SECONDS_MAX * NS_PER_S);
        last_ns = event->time_ns;
        input_script_put_event(text, *event);
    }
    struct input_script again;
    REQUIRE(!read_text(&again, text->str, text->len));
    REQUIRE(again.start.seed == script->start.seed && again.start.date_s == script->start.date_s);
    REQUIRE(again.events->len == script->events->len);
    for (size_t i = 0; (event = input_script_event(script, i)); i++) {
        const struct script_event *other = input_script_event(&again, i);
        REQUIRE(event->time_ns == other->time_ns && event->kind == other->kind &&
                event->a == other->a && event->b == other->b);
    }
    input_script_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input_script script;
    g_autofree char *why = read_text(&script, data, size);
    REQUIRE(!why || strncmp(why, "line ", 5) == 0 || strstr(why, "no input"));
    if (!why) {
        check_written(&script);
        REQUIRE(input_plan_make(&script, 0).from_ns >= 0);
    }
    input_script_free(&script);
    return 0;
}
