#include "cli/input/input_script.h"
#include "cli/settings/key_combo.h"

static void put_time(GString *text, int64_t time_ns)
{
    g_string_append_printf(text, "%lld.%06lld ", (long long)(time_ns / NS_PER_S),
                           (long long)(time_ns % NS_PER_S / NS_PER_US));
}

void input_script_put_head(GString *text, struct script_start start)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(start.date_s);
    g_autofree char *date_text = g_date_time_format_iso8601(date);
    g_string_append_printf(
        text,
        "# Made by tickwarp record. Times are game seconds from the first frame.\n"
        "# A frame's dt lasts until the next one, and it gets the input below it.\n"
        "version %d\nseed %u\ndate %s\npointer %d %d\nclock-ns %lld\n",
        SCRIPT_VERSION, start.seed, date_text, start.pointer[0], start.pointer[1],
        (long long)start.clock_ns);
}

void input_script_put_event(GString *text, struct script_event event)
{
    const char *way = event.b ? "down" : "up";
    put_time(text, event.time_ns);
    if (event.kind == INPUT_KEY) {
        g_autofree char *name = key_name((uint32_t)event.a);
        g_string_append_printf(text, "key %s %s\n", name, way);
    } else if (event.kind == INPUT_BUTTON) {
        g_string_append_printf(text, "button %d %s\n", event.a, way);
    } else {
        g_string_append_printf(text, "%s %d %d\n", event.kind == INPUT_MOVE ? "move" : "point",
                               event.a, event.b);
    }
}

void input_script_put_picture(GString *text, struct script_picture picture)
{
    put_time(text, picture.time_ns);
    g_string_append_printf(text, "picture %08x\n", picture.checksum);
}

void input_script_put_frame(GString *text, int64_t time_ns)
{
    put_time(text, time_ns);
    g_string_append(text, "frame\n");
}

void input_script_put_end(GString *text, int64_t time_ns)
{
    put_time(text, time_ns);
    g_string_append(text, "end\n");
}
