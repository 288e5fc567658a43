extends "suite.gd"
## These need a window.

const OWN_SHADER = """
shader_type spatial;
render_mode unshaded;
#include "res://addons/gouge/ground.gdshaderinc"
varying vec3 place;
void vertex() { place = gouge_displace(VERTEX, INSTANCE_CUSTOM, MODEL_MATRIX); }
void fragment() {
	ALBEDO = gouge_ground(place, MODEL_MATRIX).depth > 0.1 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
}
"""


func keep(image, what):
	var renderer = RenderingServer.get_current_rendering_method()
	image.save_png("res://pictures/%s-%s.png" % [what, renderer])


func test_the_screen_shows_the_pixels_of_the_land():
	var texture = land(Vector2i(500, 300), [Rect2i(0, 150, 500, 150)])
	var terrain = add(GougeTerrain2D.new(), {texture = texture, living = true, texture_filter = 1})
	var sky = (await screenshot()).get_pixel(5, 5)
	terrain.blast(Vector2(128, 170), 50)
	terrain.fill(Vector2(400, 40), 30, Color.RED)
	terrain.pour(Vector2(128, 40), 20, GougeTerrain2D.SAND)
	await steps(20)
	terrain.living = false
	var screen = await screenshot()
	var image = terrain.get_image()
	var wrong = 0
	for y in 300:
		for x in 500:
			var off = sky.blend(image.get_pixel(x, y)) - screen.get_pixel(x, y)
			wrong += int(Vector3(off.r, off.g, off.b).length() > 0.02)
	check(wrong == 0, "%d pixels differ" % wrong)
	check(screen.get_pixel(400, 40) == Color.RED, "the fill shows")


func test_a_users_shader_draws_displaced_ground_with_no_cracks():
	var material = made(ShaderMaterial.new(), {shader = made(Shader.new(), {code = OWN_SHADER})})
	var ground = add(GougeGround3D.new(), {size = Vector2(40, 30), material = material, depth = 0.5})
	var camera = add(Camera3D.new(), {position = Vector3(0, 2, 3)})
	camera.look_at(Vector3(0, 0, -2))
	await screenshot()
	ground.press(SphereShape3D.new(), Transform3D(Basis(), Vector3(-1, 0.7, 0)))
	ground.dump(Vector3(4, 0, -8), 12.0)
	var screen = await screenshot()
	var seen = func(at): return screen.get_pixelv(camera.unproject_position(at))
	check(seen.call(Vector3(-1, 0.5, 0)).r > 0.9, "the print shows")
	var peak = Vector3(4, ground.get_height(Vector3(4, 0, -8)), -8)
	check(peak.y > 2.2 and seen.call(peak + Vector3.DOWN * 0.2).g > 0.9, "the heap stands over the horizon")
	check(seen.call(Vector3(-4, 0.5, -17)).b > 0.1, "the level ends at its edge")
	var holes = 0
	for y in range(camera.unproject_position(Vector3(0, 0.5, -10)).y, screen.get_height()):
		for x in screen.get_width():
			holes += int(screen.get_pixel(x, y).b > 0.1)
	check(holes == 0, "%d pixels show the sky" % holes)


func test_the_dig_demo():
	var demo = add(load("res://dig.tscn").instantiate())
	var removed = 0
	for i in 5:
		removed += demo.terrain.apply(demo.bomb, Vector2(330 + 130 * i, 760 + 50 * (i % 2)))
	demo.terrain.pour(Vector2(330, 760), 30, GougeTerrain2D.SAND)
	demo.terrain.pour(Vector2(590, 760), 30, GougeTerrain2D.WATER)
	demo.drop_crate(Vector2(850, 760))
	await steps(120)
	check(removed > 10000, "the bombs met land")
	keep(await screenshot(), "dig")


func test_the_drive_demo():
	var demo = add(load("res://drive.tscn").instantiate())
	# A software driver takes long over a frame, so the way there is not drawn.
	RenderingServer.render_loop_enabled = false
	await steps(420)
	RenderingServer.render_loop_enabled = true
	check(demo.truck.position.z > 10 and demo.rear[0].touching, "the truck has driven")
	keep(await screenshot(), "drive")
	demo.set_physics_process(false)
	demo.camera.position = demo.truck.to_global(Vector3(4, 0.6, 1.5))
	demo.camera.look_at(demo.truck.to_global(Vector3(0, -1.2, -4)))
	keep(await screenshot(), "drive-close")
