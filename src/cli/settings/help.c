#include <stdio.h>
#include <string.h>

#include "cli/settings/flags.h"
#include "options/variables.h"

#define TEXT_COLUMN 26

static void print_option(const struct option_spec *spec)
{
    int column = printf("  --%s", spec->name);
    if (spec->placeholder)
        column += printf(spec->bare ? "[=%s]" : " %s", spec->placeholder);
    for (const char *line = spec->help; *line; column = 0) {
        int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", TEXT_COLUMN - column, "", length, line);
        line += length + (line[length] == '\n');
    }
}

void flags_print_help(void)
{
    puts("Cap, uncap or time-dilate an OpenGL or Vulkan game, and log its frame times.\n"
         "\n"
         "Usage:\n"
         "  tickwarp [OPTIONS] [--] GAME [ARGS]\n"
         "  tickwarp NAME=VALUE GAME [ARGS]         set a variable for the game\n"
         "  tickwarp 60 GAME [ARGS]                 short for --fps 60\n"
         "  tickwarp ctl fps=30 | pause | step      change a running game; see ctl --help\n"
         "  tickwarp status, tickwarp top           list running games, or watch one\n"
         "  tickwarp probe GAME [ARGS]              is it frame-locked? See probe --help\n"
         "  tickwarp record FILE GAME [ARGS]        record your input; see record --help\n"
         "  tickwarp replay FILE GAME [ARGS]        play it again; see replay --help\n"
         "  tickwarp report LOG...                  see and compare logs; see report --help\n"
         "  tickwarp doctor [GAME]                  check the installation, and a game\n"
         "  tickwarp demo [--seconds N] [OPTIONS]   see what frame rate does to a game\n"
         "\n"
         "Examples:\n"
         "  tickwarp --fps 60 %command%             as a launch option in Steam\n"
         "  tickwarp --uncap --fps 60 ./game        lift a 30 FPS lock to 60\n"
         "  tickwarp --speed 50% ./game             slow motion\n"
         "  tickwarp --log run.csv ./game           record every frame\n"
         "\n"
         "Options:");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        print_option(spec);
    puts("  -h, --help              Print this text.\n"
         "  --version               Print the version.\n"
         "\n"
         "Each option is also a variable and a key in ~/.config/tickwarp/tickwarp.ini:\n"
         "--fps 60 beats TICKWARP_FPS=60, which beats fps = 60. A KEY is as F9 or Shift+F9.\n"
         "Switches take on/off, 1/0, yes/no or true/false, as in --finish=off.\n"
         "\n"
         "The exit status is the game's, or 2 for a bad option, 126 if the game cannot be\n"
         "run, and 127 if it is not found.\n"
         "\n"
         "Do not use tickwarp in online games: to anti-cheat it is a speed hack.");
}
