tickwarp-demo(6)

# NAME

tickwarp-demo - a small game with four kinds of tick

# SYNOPSIS

*tickwarp-demo* [_options_]

# DESCRIPTION

Four runners, each meant to do 10 m/s behind a 30 FPS lock. It is an ordinary
GLX program; *tickwarp demo* runs it and times them. Escape or Q quits.

# OPTIONS

*--lane* frame-locked|delta|accumulator|interpolated
	Show only this lane.

*--limiter* deadline|sleep|fixed|recheck|spin|select|condition|none
	How it holds 30 FPS.

*--frames* _n_
	Quit after this many frames.

*--caption* _text_
	Show this at the top.

*--trace*
	Print the state of each lane after each frame.

# SEE ALSO

*tickwarp*(1), *tickwarp-probe*(1)
