#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/control/changes_apply.h"
#include "cli/control/terminal.h"
#include "cli/control/top_screen.h"
#include "cli/util/args.h"
#include "cli/util/interrupt.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"
#include "cli/util/utf8.h"
#include "ipc/page_steering.h"

#define REDRAW_MS 100
#define SEARCH_NS NS_PER_S

static const char help[] = "Watch and steer a game that is running under tickwarp.\n"
                           "\n"
                           "Usage: tickwarp top [--pid PID]\n"
                           "\n"
                           "Keys:\n"
                           "  + -  or up, down     Raise or lower the cap; u removes it.\n"
                           "  ] [  or right, left  Raise or lower the speed; 1 makes it normal.\n"
                           "  space or p           Pause or resume; . or s steps a frame.\n"
                           "  l                    Start a log in this directory, or stop it.\n"
                           "  r                    Go back to the options of the launch.\n"
                           "  tab                  Show the next game.\n"
                           "  q                    Quit. The game stays as it is.\n";

struct top {
    pid_t pid;
    struct games games;
    struct real_time searched;
    char shown[SHM_NAME_MAX]; /* the page of the game on the screen */
    struct top_view view;
};

static void set_notice(struct top_view *view, char *notice)
{
    free(view->notice);
    view->notice = notice ? utf8_clean(notice) : NULL;
    free(notice);
}

static void show_game(struct top *top, int index)
{
    struct top_view *view = &top->view;
    view->game_count = top->games.count;
    view->game = view->game_count ? &top->games.list[index % view->game_count] : NULL;
    if (!view->game || strcmp(top->shown, view->game->page_name) == 0)
        return;
    memcpy(top->shown, view->game->page_name, SHM_NAME_MAX);
    view->history.seen = view->history.count = 0;
    set_notice(view, NULL);
}

static void search(struct top *top)
{
    games_close(&top->games);
    games_find(&top->games, top->pid);
    top->searched = clock_now();
    int index = (int)max64(top->games.count - 1, 0);
    while (index > 0 && strcmp(top->games.list[index].page_name, top->shown) != 0)
        index--;
    show_game(top, index);
}

static const char *word_for(int key, const struct game *game)
{
    static const struct {
        int keys[3];
        const char *word;
    } bindings[] = {
        {{'+', '=', KEY_UP}, "higher"},
        {{'-', '_', KEY_DOWN}, "lower"},
        {{']', '>', KEY_RIGHT}, "faster"},
        {{'[', '<', KEY_LEFT}, "slower"},
        {{'1'}, "speed=1"},
        {{'u'}, "cycle=off"},
        {{' ', 'p'}, "toggle"},
        {{'.', 's'}, "step"},
        {{'l'}, "toggle-log"},
        {{'r'}, "reset"},
    };
    for (size_t i = 0; i < COUNT_OF(bindings) * 3 && key && game; i++) {
        if (bindings[i / 3].keys[i % 3] == key)
            return bindings[i / 3].word;
    }
    return NULL;
}

static void run(struct top *top)
{
    struct top_view *view = &top->view;
    for (int key = KEY_NONE; key != 'q' && key != KEY_GONE && !interrupt_came();
         key = terminal_key(REDRAW_MS)) {
        if (clock_now().ns - top->searched.ns > SEARCH_NS)
            search(top);
        if (top->pid && !view->game)
            return;
        if (key == '\t' && view->game)
            show_game(top, (int)(view->game - top->games.list) + 1);
        if (word_for(key, view->game))
            set_notice(view, changes_apply_word(view->game, word_for(key, view->game)));
        if (view->game)
            history_catch_up(&view->history, page_recent_frames(view->game->page));
        top_screen_draw(view);
    }
}

int top_main(char **words)
{
    static const struct arg args[] = {{"--pid", ARG_PID, offsetof(struct top, pid)}, {0}};
    static struct top top;
    if (!args_take_all(&(struct command){"top", help, args}, words, &top))
        return EXIT_USAGE;
    if (top.pid && !games_pick(&(struct game){0}, top.pid))
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOFBF, 0);
    top.view.look = chart_look(stdout);
    interrupt_watch();
    if (!terminal_take()) {
        say("top needs a terminal; for a script, there is: tickwarp status --json");
        return EXIT_FAILURE;
    }
    search(&top);
    run(&top);
    terminal_give_back();
    interrupt_reraise();
    if (top.pid && !top.view.game)
        say("the game has ended");
    return EXIT_SUCCESS;
}
