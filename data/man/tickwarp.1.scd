tickwarp(1)

# NAME

tickwarp - cap, uncap or time-dilate a game, and log its frame times

# SYNOPSIS

*tickwarp* [_options_] [*--*] _game_ [_arguments_]

*tickwarp* _rate_ _game_ [_arguments_]

*tickwarp probe* ...

*tickwarp doctor* [_game_]

*tickwarp demo* [*--seconds* _n_] [_options_]

# DESCRIPTION

Runs an OpenGL or Vulkan game with libtickwarp.so preloaded. In Steam, set the
game's launch options to *tickwarp --fps 60 %command%*. Sound keeps its real
speed. Do not use tickwarp in online games: to anti-cheat it is a speed hack.

*probe* tells whether a game is frame-locked; see *tickwarp-probe*(1). *doctor*
checks the installation, the precision of sleeps, and what would keep the shim
out of _game_. *demo* runs *tickwarp-demo*(6) under several settings.

# OPTIONS

*--fps* _rate_
	Cap the frame rate, in real time: 60, 59.94, 60000/1001 or off. 60:30 also
	sets the rate on battery.

*--battery-fps* _rate_
	The cap while the machine is on battery.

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

*--help*, *--version*
	Print the usage, or the version.

# ENVIRONMENT

Each option *--some-name* is also the variable *TICKWARP_SOME_NAME*, which a flag
beats. The variables also work with *LD_PRELOAD=libtickwarp.so* alone.

*STRANGLE_FPS*, *STRANGLE_FPS_BATTERY*, *STRANGLE_VSYNC* and *STRANGLE_GLFINISH*
mean what they do to libstrangle, unless the option is also set in our own way.

*DISABLE_VK_LAYER_TICKWARP=1* keeps the Vulkan layer out.

# EXIT STATUS

The game's; or 2 for a bad option, 126 if the game cannot be run, and 127 if it
is not found. *doctor* exits 1 if something would not work.

# SEE ALSO

*tickwarp-probe*(1), *tickwarp-demo*(6)
