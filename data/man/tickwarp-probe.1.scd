tickwarp-probe(1)

# NAME

tickwarp-probe - tell whether a game is frame-locked

# SYNOPSIS

*tickwarp probe* [_options_] [*--*] _game_ [_arguments_]

*tickwarp probe --live* [*--pid* _pid_] [_options_]

# DESCRIPTION

Before you raise a game's frame rate, ask the probe whether the game would then run
too fast. The first line tests the game's opening scene. The second tests the scene
that you are playing, in a game that runs under *tickwarp*(1):

```
tickwarp probe ./game
tickwarp probe --live
```

The probe plays the game on a virtual clock at several frame rates, and compares
what it draws. Without *--live*, it starts the game several times, with your own
settings and saves, and kills it each time.

The verdict covers only the scene that the probe saw. It is *frame-locked* if the
speed follows the frame rate, and *time-based* if the speed stays the same. It is
*mixed* if the speed is right only at some rates or in part of the picture, and
*inconclusive* if the probe cannot tell.

The game may simulate on one thread and draw on another. Above the game's own limit,
the probe gets past its limiter as *--uncap* would. The launch line names the method
under which the game kept its speed, *--uncap=skip* or *--uncap=nudge*. A game that
only *--uncap=warp* can lift runs fast whatever its tick. Those speeds are shown, but
they do not count for the verdict and are never suggested.

# OPTIONS

*--live*
	Test a game that is running under tickwarp, in the scene that it shows.

*--pid* _pid_
	Choose the game for *--live*, if several are running.

*--rates* _list_
	Try these frame rates. The default is 20,30,60,120,240.

*--input* _file_
	Also play this script or recording (see *tickwarp-replay*(1)) at each rate, and
	tell whether the game's physics are the same. The launch line then names no
	rate at which they differed.

*--skip* _seconds_
	Play this much game time first, to reach a later scene.

*--seconds* _seconds_
	Compare this much game time. With *--live*, take this much real time.

*--timeout* _seconds_
	Give up when no frame comes for this long. The default is 20, and *--live*
	waits at most 5.

*--expect* _verdict_
	Exit 1 on any other verdict. With *--input*, it may also be *same* or *differs*.

*--html* _file_
	Also write the evidence as one self-contained web page.

*--save*
	Write the options of the launch line into the game's section of your
	profile. The rest of the file stays as it is.

*--json*
	Print one JSON object instead of text.

*--quiet*
	Print no warning and no progress bar.

*--help*
	Print the usage.

# EXIT STATUS

The probe exits 0 when it has a verdict, and 1 if the game fails or *--expect* is
not met. It exits 2 for a bad option, 126 if the game cannot be run, and 127 if the
game is not found.

# SEE ALSO

*tickwarp*(1), *tickwarp-replay*(1)
