tickwarp-replay(1)

# NAME

tickwarp-replay - record a game's input, and play it again

# SYNOPSIS

*tickwarp record* _file_ [_options_] [*--*] _game_ [_arguments_]

*tickwarp replay* _file_ [_options_] [*--*] _game_ [_arguments_]

# DESCRIPTION

*record* lets you play a game, and writes its keyboard and mouse input, each frame's
dt, the date and the seed into a new _file_. *replay* gives the game all that again,
and says whether it drew the same pictures, or from which second it went astray.
The game must find the same saves and settings, and have an X11 or XWayland window.

To try a recording at several frame rates, see *--input* in *tickwarp-probe*(1).

# OPTIONS

Both take the options of *tickwarp*(1), and *--help*. These mean something else in
the replay of a recording:

*--speed* _factor_, *--fps* _rate_, *--uncap*
	Change only how fast it is shown. *--fps 0* shows it as fast as the machine can.

*--dt* _time_
	Play the input at another frame rate.

# THE SCRIPT

You can also type _file_. Each line has a time, in game seconds from the first frame,
and an event. Keys have X's names, and \# starts a comment.

```
0.5 key Right down
1.5 key Right up
2.0 button 1 down     # 4 and 5 are the wheel
2.1 move 12 -3        # moves the mouse
2.2 point 320 200     # puts the pointer there, in the window
4.0 end               # without this line the game plays on
```

A script may cover 24 hours, and have 20 million lines.

# EXIT STATUS

It is the game's, or 0 if the script ended the game. It is 1 if a replay went astray
or nothing could be recorded, and 2 for a bad option, a bad line, or a recording
that exists already.

# SEE ALSO

*tickwarp*(1), *tickwarp-probe*(1)
