tickwarp-report(1)

# NAME

tickwarp-report - see and compare frame times

# SYNOPSIS

*tickwarp report* [_options_] _log_...

# DESCRIPTION

Reads logs of tickwarp, MangoHud, PresentMon and Afterburner, or a bare column of
frame times; - is standard input. Gives each run's average FPS (frames over
time), its 1% and 0.1% lows (1000 over the 99th and 99.9th percentile frame
time), jitter and stutters, with a graph and a histogram.

# OPTIONS

*--json*
	Print one JSON object instead of text.

*--html* _file_
	Also write one self-contained page, with zoom.

*--from* _time_, *--to* _time_
	Only the frames that end in this part of each run: 10, 2.5s, 500ms, 1:30.

*--program* _name_
	Of a PresentMon log, only this program's runs.

*--unit* ms|us|s
	The unit of frame times whose column does not say.

*--min-fps* _fps_, *--min-low* _fps_, *--min-low-01* _fps_
	The least average, 1% low and 0.1% low that every run must have.

*--max-frametime* _ms_, *--max-jitter* _ms_, *--max-stutters* _count_
	The longest frame, and the most jitter and stutters, that a run may have.

*--help*
	Print the usage.

# EXIT STATUS

0; 1 if a threshold is not met; 2 for a bad option, or a log that cannot be read.

# SEE ALSO

*tickwarp*(1)
