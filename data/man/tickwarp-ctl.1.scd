tickwarp-ctl(1)

# NAME

tickwarp-ctl - change, list or watch games that run under tickwarp

# SYNOPSIS

*tickwarp ctl* [*--pid* _pid_] _change_...

*tickwarp status* [*--json*] [*--pid* _pid_]

*tickwarp top* [*--pid* _pid_]

# DESCRIPTION

*ctl* changes a game from its next frame, and returns when that is done. *status*
lists your games. *top* shows one's frame times, and lists its keys on the
screen. *--pid* takes a game's pid, or its launcher's.

# CHANGES

_name_=_value_
	Any option that *tickwarp --help* lists. Also log=off; and for rates and the
	speed, +10, -10, x2 and /2.

*pause*, *resume*, *toggle*
	Frames and game time both stand still, or go on.

*step* [_frames_]
	Show one more frame, or this many, each of one period of the cap; and pause.

*reset*[=_name_]
	Go back to the options of the launch, and resume; or only to that option.

*faster*, *slower*, *higher*, *lower*
	Move the speed, or the cap, by a notch.

*cycle*[=_rates_]
	Go to the next of these caps; by default 30,60,120,off.

*toggle-log*[=_path_]
	Start a log, by default in the current directory; or end it.

# EXIT STATUS

2 for a bad word; 1 if there is not exactly one game, or it cannot be changed so.
Nothing is changed in either case.

# SEE ALSO

*tickwarp*(1)
