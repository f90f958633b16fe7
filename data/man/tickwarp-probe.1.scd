tickwarp-probe(1)

# NAME

tickwarp-probe - tell whether an OpenGL game is frame-locked

# SYNOPSIS

*tickwarp probe* [_options_] [*--*] _game_ [_arguments_]

*tickwarp probe --live* [*--pid* _pid_] [_options_]

# DESCRIPTION

Plays the game on a virtual clock at several frame rates and compares what it
draws. The verdict is frame-locked, time-based, mixed or inconclusive, and holds
for the one scene that was seen. The game is started several times, with your
own settings and saves, and is killed each time.

# OPTIONS

*--live*
	Test a game that is running under tickwarp, in the scene that it shows.

*--pid* _pid_
	Which one, if there are several.

*--rates* _list_
	The rates to try; by default 20,30,60,120,240.

*--skip* _seconds_
	Play this much game time first, to reach a later scene.

*--seconds* _seconds_
	How much game time to compare; with *--live*, how much real time to take.

*--timeout* _seconds_
	Give up when no frame comes for this long; by default 20.

*--expect* _verdict_
	Exit 1 on any other verdict.

*--html* _file_
	Also write the evidence as one self-contained page.

*--save*
	Write the suggested cap into the profile, and keep the rest of that.

*--json*
	Print one JSON object instead of text.

*--quiet*
	Print no warning and no progress bar.

*--help*
	Print the usage.

# EXIT STATUS

0 with a verdict; 1 if the game fails or *--expect* is not met; 2 for a bad
option; 126 if the game cannot be run; 127 if it is not found.

# SEE ALSO

*tickwarp*(1)
