# Prints each frame's dt. The project's settings give the limit.
extends SceneTree

func _idle(delta):
	printerr("dt ", delta)
	return false
