tickwarp(1)

# NAME

tickwarp - cap, uncap or slow down a game, and log its frame times

# SYNOPSIS

*tickwarp* [_options_] [*--*] [_name_=_value_...] _game_ [_arguments_]

*tickwarp* _rate_ _game_ [_arguments_]

*tickwarp* *ctl*|*status*|*top*|*probe*|*record*|*replay*|*report* ...

*tickwarp doctor* [_game_]

*tickwarp demo* [*--seconds* _n_] [*--render-thread*] [*--limiter* _name_] [_options_]

# DESCRIPTION

Put *tickwarp* in front of the command that starts an OpenGL or Vulkan game. These
lines cap a game, lift its own 30 FPS lock to 60, and play it at half speed:

```
tickwarp --fps 60 ./game
tickwarp --uncap --fps 60 ./game
tickwarp --speed 0.5 ./game
```

In Steam, set the game's launch options to *tickwarp --fps 60 %command%*.
A word such as DXVK_HUD=1 before the game sets that variable, as *env*(1) does.

tickwarp works by preloading libtickwarp.so into the game. Sound keeps its real
speed unless you add *--audio*. Do not use tickwarp in online games, because
anti-cheat sees it as a speed hack.

# COMMANDS

*ctl*, *status*, *top*
	Change, list or watch running games. See *tickwarp-ctl*(1).

*probe*
	Tell whether a game's speed depends on its frame rate. See *tickwarp-probe*(1).

*record*, *replay*
	Record a game's input, and play it again. See *tickwarp-replay*(1).

*report*
	Show and compare frame logs. See *tickwarp-report*(1).

*doctor* [_game_]
	Check the installation, how precisely this machine sleeps, and whether
	tickwarp can be preloaded into _game_.

*demo*
	Run *tickwarp-demo*(6) under several settings, or once under the options that
	you give. *--seconds* sets the length of each run. *--render-thread* and
	*--limiter* are passed on to the game.

# OPTIONS

*--fps* _rate_
	Cap the frame rate, in real time. A rate is written as 60, 59.94, 60000/1001
	or off. The rates refresh, refresh/2 and refresh-3 follow the monitor. 60:30
	means 60, or 30 on battery.

*--battery-fps* _rate_
	Use this cap while the machine is on battery.

*--background-fps* _rate_
	Use this cap while the game's window does not have the focus.

*--pace* auto|smooth|latency
	Choose where the cap waits. smooth waits before a frame is shown, which gives
	even frames. latency waits after it, which gives less input lag. auto, the
	default, predicts how long each frame will take, to give both.

*--vsync* off|on|adaptive|mailbox|_n_
	Force vsync, whatever the game asks for. A number means every Nth refresh.

*--finish*
	Wait for the GPU after each frame.

*--uncap*[=auto|skip|nudge|warp|off]
	Lift vsync and the game's own frame limiter. skip cuts the limiter's wait
	short. nudge also tells a limiter that checks the clock that its time is up,
	and keeps the game's speed. warp moves the game's whole clock to the end of
	the wait, so the game runs fast. auto, the default, uses the first that works.

*--speed* _factor_
	Run the game's clocks and waits at this speed, from 0.01 to 100. A percentage
	such as 50% works too.

*--cap-follows-speed*
	Scale the cap, or the rate that vsync holds, by the speed. A frame-locked game
	then slows down or hurries too. Above speed 1 this turns vsync off.

*--dt* _time_
	Advance the game's clock by exactly this much in each frame, such as 1/30 or
	16ms. This makes any game frame-locked.

*--max-dt* _time_
	Advance the game's clock by at most this much in each frame. A hitch then
	slows the game, and does not break its physics.

*--even-dt*
	Under a cap or vsync, advance the game's clock by a whole number of frame
	times in each frame. Motion then does not wobble, and does not slow down
	under load.

*--audio* _mode_
	What sound does when the speed is not 1. With *real*, the default, it plays
	on. With *follow* it plays at the game's speed, and stops in a pause. *mute*
	does the same in silence. A program that is paced by its sound needs one
	of the last two in order to change speed.

*--load* _time_
	Add this much real time to each frame, like a slower machine.

*--hitch* _time_@_period_
	Stall the game for _time_ once in every _period_, such as 250ms@5s.

*--log* _path_
	Write each frame's times as CSV, to this file or into this directory. An
	existing log is never overwritten.

*--log-delay* _time_, *--log-duration* _time_
	Start the log this long after the first frame, and end it after this long. A
	time is in seconds, or has a unit: 30, 500ms, 2min or 1h.

*--only* _names_, *--except* _names_
	Affect only these programs, or all but these. Put commas between the names.

*--hud*[=notices|fps|graph|off]
	Choose what is shown over an X11 or XWayland game. notices, the default, shows
	each change for two seconds. fps, or a bare *--hud*, adds a line of figures.
	graph adds the frame times too.

*--hud-corner* top-left|top-right|bottom-left|bottom-right
	Choose where it is shown.

*--quiet*
	Print errors only.

*--verbose*
	Also print what is hooked, and where each option's value came from.

*--disable*
	Run the game untouched.

*--help*, *--version*
	Print the usage, or the version.

# HOTKEYS

Hotkeys are off until you set them, and they need an X11 or XWayland window. Write
a _key_ as F9 or Shift+F9. It also fires while other modifiers are held, unless
another hotkey matches better.

*--hotkeys*
	Bind Alt and a digit to each hotkey that is not set: 1 slow motion, 2 slower,
	3 faster, 4 fast-forward, 5 pause, 6 step, 7 cycle, 8 hud, 9 log and 0 normal.

*--grab-keys*
	Keep the hotkeys from the game. This is the default with *--hotkeys*.

*--key-cycle* _key_, *--fps-list* _rates_
	The key goes to the next cap in the list. The default list is 30,60,120,off.

*--key-faster* _key_, *--key-slower* _key_, *--key-normal* _key_
	These keys raise the speed a notch, lower it a notch, and set it to 1.

*--speed-list* _speeds_
	Use these notches, such as 0.25,0.5,1,2. *ctl* and *top* use them too.

*--key-slow-motion* _key_, *--slow-motion* _factor_
	The key switches between this speed and 1. The default is 0.5.

*--key-fast-forward* _key_, *--fast-forward* _factor_
	The game runs at this speed while you hold the key. The default is 4.

*--key-pause* _key_, *--key-step* _key_
	The first key pauses or resumes the game. The second shows one more frame,
	and repeats while you hold it.

*--key-hud* _key_
	The key goes to the next mode of *--hud*.

*--key-log* _key_, *--log-to* _path_
	The key starts or ends a log at _path_. Without *--log-to*, the log goes where
	*--log* says, or else into your home directory.

# ENVIRONMENT

Each option *--some-name* is also the variable *TICKWARP_SOME_NAME*. A flag beats
a variable. With *LD_PRELOAD=libtickwarp.so*, the variables work without the
*tickwarp* command, except for hotkeys, *--hud*, the background cap and refresh
rates.

libstrangle's *STRANGLE_FPS*, *STRANGLE_FPS_BATTERY*, *STRANGLE_VSYNC* and
*STRANGLE_GLFINISH* work too. tickwarp's own flags and variables beat them.

*DISABLE_VK_LAYER_TICKWARP=1* keeps tickwarp's Vulkan layer from loading.

# FILES

_$XDG_CONFIG_HOME/tickwarp/tickwarp.ini_
	This file, usually under _~/.config_, holds options as lines like *fps = 60*.
	Lines at the top apply to every game. Lines under *[program]*, *[Game.exe]* or
	a Steam app id such as *[620]* apply to that game. Flags and variables beat
	the file. A saved edit reaches games that are already running.

# EXIT STATUS

tickwarp exits with the game's status. It exits 2 for a bad option, 126 if the
game cannot be run, and 127 if the game is not found. *doctor* exits 1 if
something would not work.

# SEE ALSO

*tickwarp-ctl*(1), *tickwarp-probe*(1), *tickwarp-replay*(1), *tickwarp-report*(1), *tickwarp-demo*(6)
