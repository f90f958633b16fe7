# Draws boxes that move by the clock, or by the frame if TICK is "locked". The project's settings
# give the limit.
extends SceneTree

var is_locked = OS.get_environment("TICK") == "locked"
var world = 0.0
var boxes = []

func _initialize():
	for i in range(4):
		var box = ColorRect.new()
		box.color = Color(i / 4.0, 0.6, 1 - i / 4.0)
		box.rect_size = Vector2(12, 12)
		root.add_child(box)
		boxes.append(box)

func _idle(delta):
	world += 1.0 / 30 if is_locked else delta
	for i in range(boxes.size()):
		boxes[i].rect_position = Vector2(26 + 24 * sin(i + (1.5 + 0.43 * i) * world), 2 + 16 * i)
	return false
