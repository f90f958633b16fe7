# Prints each frame's dt as the frame begins, and then works for a few milliseconds. It ends after
# the game time that its last argument gives, as in "seconds=3".
extends SceneTree

var left = float(OS.get_cmdline_args()[-1].trim_prefix("seconds="))
var box = ColorRect.new()

func _initialize():
	box.rect_size = Vector2(12, 12)
	root.add_child(box)

func _idle(delta):
	printerr("dt ", delta)
	var sum = 0.0
	for i in range(50000):
		sum += sin(i)
	left -= delta
	box.rect_position.x = 26 + 24 * sin(left)
	if left <= 0:
		quit()
	return false
