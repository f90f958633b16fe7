tickwarp(1)

# NAME

tickwarp - cap, uncap or time-dilate a game, and log its frame times

# SYNOPSIS

*tickwarp* [_options_] [*--*] _game_ [_arguments_]

*tickwarp* _rate_ _game_ [_arguments_]

*tickwarp* *ctl*|*status*|*top*|*probe*|*report* ...

*tickwarp doctor* [_game_]

*tickwarp demo* [*--seconds* _n_] [_options_]

# DESCRIPTION

Runs an OpenGL or Vulkan game with libtickwarp.so preloaded. In Steam, set the
game's launch options to *tickwarp --fps 60 %command%*. Sound keeps its real
speed. Do not use tickwarp in online games: to anti-cheat it is a speed hack.

*ctl*, *status* and *top* steer a running game; see *tickwarp-ctl*(1). *report*
reads logs; see *tickwarp-report*(1).
*probe* tells whether a game is frame-locked; see *tickwarp-probe*(1). *doctor*
checks the installation, the precision of sleeps, and what would keep the shim
out of _game_. *demo* runs *tickwarp-demo*(6) under several settings.

# OPTIONS

*--fps* _rate_
	Cap the frame rate, in real time: 60, 59.94, 60000/1001 or off; or by the
	monitor: refresh, refresh/2, refresh-3. 60:30 also sets the rate on battery.

*--battery-fps* _rate_
	The cap while the machine is on battery.

*--background-fps* _rate_
	The cap while the game's window does not have the focus.

*--pace* auto|smooth|latency
	Where the cap waits: before showing a frame (smooth), after it (latency), or
	around it, by predicting the game's work (auto, the default).

*--vsync* off|on|adaptive|mailbox|_n_
	Force vsync, whatever the game asks for; a number means every Nth refresh.

*--finish*
	Wait for the GPU after each frame.

*--uncap*[=auto|skip|warp|off]
	Lift vsync and the game's own limiter. skip cuts its sleep short; warp moves
	the clock over its wait, so the game runs fast; auto warps only if skipping
	gains nothing.

*--speed* _factor_
	Run the game's clocks and waits at this rate: 0.01 to 100, or 50%.

*--dt* _time_
	Advance the game's clock by exactly this each frame: 1/30, 16ms.

*--max-dt* _time_
	Let no frame advance it by more.

*--load* _time_
	Add this much real time to each frame.

*--hitch* _time_@_period_
	Stall for this long, this often: 250ms@5s.

*--log* _path_
	Write each frame's times as CSV, to this file or into this directory. An
	existing log is never overwritten.

*--only* _names_, *--except* _names_
	Choose which programs of the launch are affected.

*--quiet*, *--verbose*
	Print errors only; or also what is hooked, and how.

*--disable*
	Run the game untouched.

*--key-cycle* _key_, *--fps-list* _rates_
	A hotkey, such as F9 or Shift+F9, that goes to the next of these caps; by
	default 30,60,120,off. Hotkeys need an X11 or XWayland window.

*--key-faster* _key_, *--key-slower* _key_, *--key-normal* _key_
	Move the speed by a notch, or set it to 1.

*--key-fast-forward* _key_, *--fast-forward* _factor_
	Run at this speed, by default 4, while the key is held.

*--key-pause* _key_, *--key-step* _key_
	Pause or resume; show one more frame.

*--key-log* _key_, *--log-to* _path_
	Start a log there, or end it; by default as *--log*, or else in your home.

*--help*, *--version*
	Print the usage, or the version.

# ENVIRONMENT

Each option *--some-name* is also the variable *TICKWARP_SOME_NAME*, which a flag
beats. The variables also work with *LD_PRELOAD=libtickwarp.so* alone.

*STRANGLE_FPS*, *STRANGLE_FPS_BATTERY*, *STRANGLE_VSYNC* and *STRANGLE_GLFINISH*
mean what they do to libstrangle, unless the option is also set in our own way.

*DISABLE_VK_LAYER_TICKWARP=1* keeps the Vulkan layer out.

# FILES

_$XDG_CONFIG_HOME/tickwarp/tickwarp.ini_
	Options as *fps = 60*: first the defaults, then under *[program]*,
	*[Game.exe]* or a Steam app id such as *[620]*. Flags and variables beat
	them. Edits reach running games, and *--verbose* says where each value is from.

# EXIT STATUS

The game's; or 2 for a bad option, 126 if the game cannot be run, and 127 if it
is not found. *doctor* exits 1 if something would not work.

# SEE ALSO

*tickwarp-ctl*(1), *tickwarp-probe*(1), *tickwarp-report*(1), *tickwarp-demo*(6)
