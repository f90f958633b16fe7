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

Below the runners are two jumpers, who should both reach 2 m. They jump by themselves,
and when you press Space. The exact one reaches 2 m at any frame rate. The other
uses semi-implicit Euler steps, and reaches 1.75 m at 20 FPS, 1.83 m at 30 and
1.98 m at 240. A line marks the peak of each.

# OPTIONS

*--lane* frame-locked|delta|accumulator|interpolated|jump-exact|jump-euler
	Show only this lane. A jumper who is shown alone jumps only when you press Space.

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
	After each frame, print its number, each runner's distance in metres, how
	many bullets have passed through each lane's wall, and the heights of the exact
	and the Euler jumper in metres.

# SEE ALSO

*tickwarp*(1), *tickwarp-probe*(1)
