tickwarp-report(1)

# NAME

tickwarp-report - see and compare frame times

# SYNOPSIS

*tickwarp report* [_options_] _log_...

# DESCRIPTION

To find out how smoothly a game ran, record a log with *tickwarp*(1) and give it
to *report*. Name several logs to compare them:

```
tickwarp --log run.csv ./game
tickwarp report run.csv
tickwarp report --html page.html before.csv after.csv
```

For each run it prints the average FPS, the 1% and 0.1% lows, the jitter and the
stutters, with a graph and a histogram. The average is frames divided by time.
The lows are 1000 divided by the 99th and the 99.9th percentile frame time.
Pauses are marked on the graph and left out of the figures. Each window of a game
is a run of its own, and the busiest comes first.

It also reads the logs of MangoHud, PresentMon, Afterburner and Fraps, and a bare
column of frame times. Those tools' summary files are passed over. A _log_ named - is standard input.

# OPTIONS

*--json*
	Print one JSON object instead of text.

*--html* _file_
	Also write a self-contained page, whose chart you can zoom.

*--from* _time_, *--to* _time_
	Use only the frames that end in this part of each run. A time is 10, 2.5s,
	500ms or 1:30.

*--program* _name_
	In a log of several programs, use only this one.

*--window* _number_
	In a log of several windows, use only this one.

*--unit* ms|us|s
	Give the unit of frame times whose column does not name one.

*--min-fps* _fps_, *--min-low* _fps_, *--min-low-01* _fps_
	Require this average, 1% low or 0.1% low of every run.

*--max-frametime* _ms_, *--max-jitter* _ms_, *--max-stutters* _count_
	Allow no run a longer frame, more jitter or more stutters than this.

*--help*
	Print the usage.

# EXIT STATUS

The status is 0 on success, 1 if a threshold is not met, and 2 for a bad option,
a log that cannot be read, or a lack of memory.

# SEE ALSO

*tickwarp*(1)
