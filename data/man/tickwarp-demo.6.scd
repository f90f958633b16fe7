tickwarp-demo(6)

# NAME

tickwarp-demo - a small game that shows what frame rate does to speed

# SYNOPSIS

*tickwarp-demo* [_options_]

# DESCRIPTION

Run the demo to see how four ways of keeping time react to a change of frame rate.
The first line runs it under several settings and prints each runner's speed. The
second lifts its lock to 60 FPS:

```
tickwarp demo
tickwarp --uncap --fps 60 tickwarp-demo
```

The game locks itself to 30 FPS, and each of its four runners should run at
10 m/s. It is an ordinary GLX program that knows nothing of tickwarp. Press Escape
or Q to quit.

# OPTIONS

*--lane* frame-locked|delta|accumulator|interpolated
	Show only this lane.

*--limiter* deadline|sleep|fixed|recheck|spin|sleep-and-spin|select|condition|none
	Choose how the game holds itself to 30 FPS. *sleep-and-spin* is a console port's
	way: it counts from the clock read that gave the frame its dt, sleeps until 2 ms
	before the end, and spins through the rest.

*--render-thread*
	Draw and present on a second thread, up to two frames behind the simulation.

*--frames* _n_
	Quit after this many frames.

*--caption* _text_
	Show this text at the top of the window.

*--trace*
	After each frame, print its number, each runner's distance in metres, and how
	many bullets have passed through each lane's wall.

# SEE ALSO

*tickwarp*(1), *tickwarp-probe*(1)
