tickwarp-ctl(1)

# NAME

tickwarp-ctl - change, list or watch games that run under tickwarp

# SYNOPSIS

*tickwarp ctl* [*--pid* _pid_] _change_...

*tickwarp status* [*--json*] [*--pid* _pid_]

*tickwarp top* [*--pid* _pid_]

# DESCRIPTION

While a game runs under *tickwarp*(1), use *ctl* from a terminal to change its
options or to pause it:

```
tickwarp ctl fps=30 speed=0.5
tickwarp ctl pause
tickwarp ctl step 5
tickwarp ctl reset
```

A change applies from the game's next frame, and *ctl* returns when it has been
made. *status* lists your running games, as a table or with *--json* as JSON.
*top* shows one game's frame times, and lists its own keys on the screen.

If several games are running, choose one with *--pid*. It takes the pid of the
game, or of the *tickwarp* command that started it.

# CHANGES

_name_=_value_
	Set any option that *tickwarp --help* lists. log=off ends a log. For a cap or
	the speed, the values +10, -10, x2 and /2 adjust the present value.
	You can also write an option as a flag, as in *--fps* 30. A rate alone sets
	the cap, and speed=2x means speed=2.

*pause*, *resume*, *toggle*
	Stop the game's frames and its clock, or let them go on. *toggle* switches
	between the two. *unpause* and *continue* mean *resume*.

*step* [_frames_]
	Show one more frame, or this many, and then pause. Each step advances the
	game's clock by *--dt*, or else by one frame at the cap, or else by 1/60 s.

*reset*[=_name_]
	Undo every change, and resume the game. With a _name_, undo only the change
	to that option.

*faster*, *slower*
	Move the speed up or down a notch of *--speed-list*.

*toggle-speed*[=_factor_]
	Switch between this speed and 1. The default is 0.5.

*higher*, *lower*
	Move the cap to the next common rate.

*cycle*[=_rates_]
	Go to the next cap in this list. The default list is 30,60,120,off.

*toggle-log*[=_path_]
	Start a log, or end it. With no _path_, the log goes in the current directory.

# EXIT STATUS

*ctl* exits 2 for a bad word. It exits 1 if it does not find exactly one game, or
if the change cannot be made. In both cases nothing is changed.

# SEE ALSO

*tickwarp*(1)
