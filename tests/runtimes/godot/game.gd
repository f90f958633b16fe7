# Prints how much game time each way of waiting took. See test_runtimes.py.
extends SceneTree

var span = float(OS.get_environment("SPAN"))
var frames = 0
var idle = 0.0

func _initialize():
	Engine.target_fps = 30

func _idle(delta):
	frames += 1
	if frames == 10:
		printerr("start 0")
	elif frames > 10:
		idle += delta
	if idle < span:
		return false
	printerr("delta ", idle)
	var before = OS.get_ticks_usec()
	OS.delay_msec(int(span * 1000))
	printerr("delay_msec ", (OS.get_ticks_usec() - before) / 1e6)
	quit()
