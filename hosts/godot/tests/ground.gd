extends "suite.gd"


## Rises by `rise` towards +x.
func slope(rise):
	var image = Image.create_from_data(2, 2, false, Image.FORMAT_RF, PackedFloat32Array([0, 1, 0, 1]).to_byte_array())
	return {heightmap = ImageTexture.create_from_image(image), height_scale = rise}


func collision_height(ground, at):
	var ray = PhysicsRayQueryParameters3D.create(at + Vector3.UP * 100, at + Vector3.DOWN * 100)
	var hit = ground.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit.position.y if hit and hit.collider == ground else NAN


func truck(at, heading):
	var body = add(RigidBody3D.new(), {position = at, rotation = Vector3(0, heading, 0), mass = 1200})
	body.inertia = Vector3(2000, 2400, 1000)
	var tyre = made(CylinderShape3D.new(), {radius = 0.45, height = 0.35})
	for corner in [Vector3(1, 0, 1.3), Vector3(-1, 0, 1.3), Vector3(1, 0, -1.3), Vector3(-1, 0, -1.3)]:
		var wheel = {position = corner + Vector3.DOWN * 0.4, shape = tyre, travel = 0.25}
		add(made(GougeContact3D.new(), {rolls = true, brake = 2000}), wheel, body)
	return body


func test_the_pinned_hash():
	var level = {size = Vector2(16, 16), position = Vector3(8, 0, 8), soil = GougeGround3D.PLAIN}
	var ground = add(GougeGround3D.new(), level)
	var at = func(x, y, z): return Transform3D(Basis(), Vector3(x, y, z))
	ground.press(made(SphereShape3D.new(), {radius = 0.25}), at.call(4, 0.375, 4))
	var wheel = made(CylinderShape3D.new(), {radius = 0.5, height = 0.25})
	ground.sweep(wheel, at.call(8, 0.625, 2), at.call(8, 0.625, 12))
	check(ground.get_hash() == pinned("presses"), "the hash of the presses")


func test_a_truck_is_borne_and_leaves_ruts_on_a_turned_slope_of_sand():
	var level = {soil = GougeGround3D.SAND, position = Vector3(30, 5, -10), rotation = Vector3(0, 1, 0)}
	var ground = add(GougeGround3D.new(), level.merged(slope(5)))
	var start = Vector3(30, ground.get_height(ground.position) + 0.9, -10)
	var body = truck(start, PI / 2)
	ground.focus = body
	await steps(180)
	var borne = body.get_children().reduce(func(sum, wheel): return sum + wheel.force, Vector3.ZERO)
	near(borne.y, 1200 * 9.8, 300, "the force on four wheels")
	for wheel in body.get_children():
		made(wheel, {torque = 600, brake = 0})
	await steps(120)
	var rut = body.to_global(Vector3(1, 0, -1.3))
	var between = body.to_global(Vector3(0, 0, -1.3))
	await steps(120)
	check(body.position.x > 36, "it has driven on: %s" % body.position)
	check(ground.get_print_depth(rut) > 0.03, "a wheel has left a rut")
	near(ground.get_print_depth(between), 0, 0, "the depth between the wheels")
	var untouched = 5 + 5 * (ground.to_local(rut).x + 50) / 100 + 0.3
	check(collision_height(ground, rut) < untouched - 0.02, "the collision has the rut")
	near(collision_height(ground, rut), ground.get_height(rut), 0.015, "the collision in the rut")


func test_collision_covers_the_level_and_is_finest_at_the_focus():
	var ground = add(GougeGround3D.new(), slope(40).merged({size = Vector2(900, 500)}))
	ground.focus = add(Node3D.new())
	var pit = Vector3(400, 0, -200)
	pit.y = ground.get_height(pit) + 0.3
	ground.press(SphereShape3D.new(), Transform3D(Basis(), pit))
	await steps(2)
	for x in range(-430, 430, 37):
		var at = Vector3(x, 0, x / 2.0)
		near(collision_height(ground, at), 40 * (x + 450) / 900.0 + 0.3, 0.01, "the slope at %d" % x)
	ground.focus.position = pit
	await steps(2)
	near(collision_height(ground, pit), pit.y - 0.5, 0.02, "the bottom of the pit")


func test_a_sleeping_body_drops_into_a_dug_pit():
	var ground = add(GougeGround3D.new(), {depth = 1})
	var body = add(RigidBody3D.new(), {position = Vector3(1, 1.3, 1)})
	add(CollisionShape3D.new(), {shape = made(BoxShape3D.new(), {size = Vector3.ONE * 0.4})}, body)
	await steps(150)
	near(body.position.y, 1.2, 0.03, "the resting crate's y")
	var bucket = Transform3D(Basis(), Vector3(1, 1.2, 1))
	var dug = ground.dig(made(BoxShape3D.new(), {size = Vector3.ONE * 1.6}), bucket, 9)
	near(dug, 1.6 * 1.6 * 0.6, 0.08, "the volume")
	await steps(90)
	near(body.position.y, 0.6, 0.03, "its y in the pit")


func test_a_presser_leaves_a_trail_on_its_own_ground_and_snow_fills_it():
	var field = add(GougeGround3D.new())
	var bridge = add(GougeGround3D.new(), {size = Vector2(10, 2), position = Vector3(0, 4, 0)})
	var ball = add(GougePresser3D.new(), {shape = SphereShape3D.new(), position = Vector3(-3, 0.7, 0)})
	await steps(2)
	ball.position.x = 3
	await steps(2)
	near(field.get_print_depth(Vector3.ZERO), 0.1, 0.02, "the trail under the bridge")
	near(bridge.get_print_depth(Vector3.ZERO), 0, 0, "the bridge")
	ball.position.z = 9
	ball.teleport()
	await steps(2)
	near(field.get_print_depth(Vector3(3, 0, 5)), 0, 0, "the way that it jumped")
	bridge.free()
	field.snowfall = 0.05
	await steps(180)
	near(collision_height(field, Vector3.ZERO), 0.3, 0.005, "the collision after snowfall")


func test_a_light_crate_rests_on_a_contact_with_no_settings():
	add(GougeGround3D.new())
	var crate = add(RigidBody3D.new(), {position = Vector3(0, 1, 0)})
	var contact = add(GougeContact3D.new(), {shape = BoxShape3D.new()}, crate)
	contact.visual = add(Node3D.new(), {}, contact)
	await steps(5)
	contact.visual.free()
	await steps(180)
	near(crate.position.y, 0.8, 0.05, "its y")


func test_a_presser_on_a_tiny_skeleton_and_a_focus_that_is_freed():
	var ground = add(GougeGround3D.new(), {focus = add(Node3D.new())})
	var skeleton = add(Node3D.new(), {position = Vector3(1, 0.6, 1), scale = Vector3.ONE * 0.01})
	ground.focus.free()
	add(GougePresser3D.new(), {shape = SphereShape3D.new()}, skeleton)
	await steps(3)
	near(collision_height(ground, skeleton.position), 0.1, 0.02, "the collision in the print")
	check(ground.focus == null, "it has no focus")


func test_a_save_comes_back():
	var ground = add(GougeGround3D.new(), slope(3))
	var at = Vector3(2, 0, 2)
	ground.press(SphereShape3D.new(), Transform3D(Basis(), at + Vector3.UP * (ground.get_height(at) + 0.3)))
	var saved = ground.save()
	var copy = add(GougeGround3D.new(), {size = Vector2(5, 5)})
	check(copy.load_save(saved) == OK and copy.get_hash() == ground.get_hash(), "the hash is back")
	var height = ground.get_height(at)
	ground.free()
	await steps(2)
	near(copy.get_print_depth(at), 0.2, 0.02, "the print")
	near(collision_height(copy, at), height, 0.01, "the collision")


func test_bad_input_is_named_and_changes_nothing():
	var ground = add(GougeGround3D.new())
	var before = ground.get_hash()
	check(ground.press(ConvexPolygonShape3D.new(), Transform3D()) != OK, "a hull is refused")
	refused("ConvexPolygonShape3D cannot press")
	ground.press(SphereShape3D.new(), Transform3D(Basis(), Vector3(NAN, 0, 0)))
	refused("finite")
	ground.load_save(add(GougeTerrain2D.new()).save())
	refused("pixel")
	ground.size = Vector2(-5, 5)
	ground.flush()
	refused("size")
	add(GougeContact3D.new(), {name = "Wheel"})
	await steps(5)
	refused("Wheel: it needs a shape")
	check(ground.get_hash() == before, "the ground is as it was")


func test_collision_follows_a_new_size_and_a_clearing():
	var ground = add(GougeGround3D.new(), {size = Vector2(6, 6)})
	await steps(2)
	ground.size = Vector2(7, 7)
	await steps(2)
	near(collision_height(ground, Vector3(3.3, 0, 3.3)), 0.3, 0.005, "the collision at the new edge")
	for x in [-3, 0, 3]:
		ground.press(SphereShape3D.new(), Transform3D(Basis(), Vector3(x, 0.6, x)))
	await steps(2)
	near(collision_height(ground, Vector3(3, 0, 3)), 0.1, 0.02, "the collision in a print")
	ground.clear()
	ground.flush()
	for x in [-3, 0, 3]:
		near(collision_height(ground, Vector3(x, 0, x)), 0.3, 0.005, "the collision once it is cleared")
