extends Node
## What the tests share.

## What Godot has logged during this test.
var errors: Array[String]


func check(is_true, what):
	if not is_true:
		push_error("Not so: %s" % what)


func near(found, expected, tolerance, what):
	check(absf(found - expected) <= tolerance, "%s is %s, not %s" % [what, found, expected])


## The last call must have logged one error, with these words.
func refused(words):
	var last = errors.pop_back() if errors else "no error"
	check(words in last, '"%s" in "%s"' % [words, last])


func steps(count):
	for i in count:
		await get_tree().physics_frame


func add(node, properties = {}, parent = self):
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func made(resource, properties):
	for key in properties:
		resource.set(key, properties[key])
	return resource


func pinned(what):
	for line in FileAccess.get_file_as_string("res://tests/pinned.txt").split("\n"):
		if line.begins_with(what):
			return line.get_slice(" ", 1)
	return "nothing is pinned"


## A texture that is clear but for these rectangles.
func land(size, rects, color = Color8(120, 80, 40)):
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for rect in rects:
		image.fill_rect(rect, color)
	return ImageTexture.create_from_image(image)


func screenshot():
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()
