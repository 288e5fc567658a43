extends "suite.gd"
## Prints times, and asserts only that each way did the work. It needs a window, or no texture would be uploaded.

const BLASTS = 200
const RADIUS = 32


## The usual way: erase in an Image, upload it, and trace it again. It takes the whole level, or keeps it in chunks.
class Usual:
	extends Node2D
	var chunks = []
	var hole = Image.create_empty(2 * RADIUS + 1, 2 * RADIUS + 1, false, Image.FORMAT_RGBA8)
	var clear = hole.duplicate()

	func _init(level, side):
		for y in hole.get_height():
			for x in hole.get_width():
				if Vector2(x - RADIUS, y - RADIUS).length() <= RADIUS:
					hole.set_pixel(x, y, Color.WHITE)
		for y in range(0, level.get_height(), side):
			for x in range(0, level.get_width(), side):
				var rect = Rect2i(x, y, side, side).intersection(Rect2i(Vector2i.ZERO, level.get_size()))
				var chunk = {rect = rect, image = level.get_region(rect), body = StaticBody2D.new()}
				chunk.texture = ImageTexture.create_from_image(chunk.image)
				chunk.body.position = rect.position
				add_child(chunk.body)
				chunks.append(chunk)
				trace(chunk)

	func blast(at, _radius):
		var rect = Rect2i(Vector2i(at) - Vector2i(RADIUS, RADIUS), hole.get_size())
		for chunk in chunks:
			if chunk.rect.intersects(rect):
				var whole = Rect2i(Vector2i.ZERO, rect.size)
				chunk.image.blit_rect_mask(clear, hole, whole, rect.position - chunk.rect.position)
				chunk.texture.update(chunk.image)
				trace(chunk)

	func trace(chunk):
		var bitmap = BitMap.new()
		bitmap.create_from_image_alpha(chunk.image, 0.5)
		for old in chunk.body.get_children():
			old.free()
		for polygon in bitmap.opaque_to_polygons(Rect2i(Vector2i.ZERO, chunk.rect.size), 1.0):
			var shape = CollisionPolygon2D.new()
			# Segments are the cheaper mode, and unlike solids never fail on a traced polygon.
			shape.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
			shape.polygon = polygon
			chunk.body.add_child(shape)

	func flush():
		pass


func median(times):
	times.sort()
	return times[times.size() / 2]


func time_blasts(way, places):
	var probe = add(CharacterBody2D.new(), {position = Vector2(-99, -99)})
	add(CollisionShape2D.new(), {shape = CircleShape2D.new()}, probe)
	var times = []
	for at in places:
		var start = Time.get_ticks_usec()
		way.blast(at, RADIUS)
		way.flush()
		# Makes the physics take in its new shapes now.
		probe.test_move(probe.transform, Vector2.ONE)
		times.append(Time.get_ticks_usec() - start)
	way.free()
	return median(times)


func test_a_blast():
	var terrain = add(GougeTerrain2D.new(), {sample = 1})
	var level = terrain.get_image()
	var places = []
	seed(1)
	while places.size() < BLASTS:
		var at = (Vector2(randf(), randf()) * Vector2(level.get_size())).floor()
		if terrain.is_solid(at):
			places.append(at)
	var before = terrain.get_hash()
	var hashes = []
	terrain.tree_exiting.connect(func(): hashes.append(terrain.get_hash()))
	await steps(2)
	var ours = time_blasts(terrain, places)
	check(hashes != [before], "the land has changed")
	print("A 64 px blast on %s: Gouge, %d us" % [level.get_size(), ours])
	for side in [4096, 256, 128]:
		var usual = time_blasts(add(Usual.new(level, side)), places.slice(0, 15 if side > 256 else BLASTS))
		print("Image and BitMap, in chunks of %d: %d us, %.1f times as long" % [side, usual, float(usual) / ours])


## The whole of a step and a frame but the drawing itself, at first and after a long drive in falling snow.
func test_a_frame_of_driving():
	RenderingServer.render_loop_enabled = false
	var demo = add(load("res://drive.tscn").instantiate())
	var tyre = made(CylinderShape3D.new(), {radius = 0.45, height = 0.35})
	for kilometres in [0, 20]:
		for lane in kilometres * 1000 / 380:
			var x = 7.3 * lane - 190
			for z in range(-190, 190, 5):
				var ends = [Vector3(x, 0, z), Vector3(x, 0, z + 5)].map(
					func(at): return Transform3D(Basis(), at + Vector3.UP * (demo.ground.get_height(at + Vector3.RIGHT) + 0.35))
				)
				demo.ground.sweep(tyre, ends[0], ends[1])
		await steps(120)
		var times = []
		for i in 600:
			var start = Time.get_ticks_usec()
			await steps(1)
			times.append(Time.get_ticks_usec() - start)
		print("Driving among %d km of ruts: median %d us, worst %d us" % [kilometres, median(times), times.max()])
	check(demo.truck.position.length() > 20 and demo.rear[0].touching, "the truck has driven")
	RenderingServer.render_loop_enabled = true
