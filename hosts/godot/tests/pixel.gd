extends "suite.gd"


## A floor from y = 200 to 260.
func shelf(properties = {}):
	properties.texture = land(Vector2i(512, 400), [Rect2i(0, 200, 512, 60)])
	return add(GougeTerrain2D.new(), properties)


func ball(at):
	var body = add(RigidBody2D.new(), {position = at})
	add(CollisionShape2D.new(), {shape = made(CircleShape2D.new(), {radius = 8})}, body)
	return body


func collider_at(terrain, at):
	var query = made(PhysicsPointQueryParameters2D.new(), {position = at})
	var hits = terrain.get_world_2d().direct_space_state.intersect_point(query)
	return hits[0].collider if hits else null


func test_the_pinned_hashes():
	var size = Vector2i(512, 384)
	var terrain = add(GougeTerrain2D.new(), {texture = land(size, [Rect2i(Vector2i.ZERO, size)])})
	for i in 40:
		terrain.carve(Vector2(37 * i % 512, 53 * i % 384), 5 + i % 20)
	terrain.blast(Vector2(256, 100), 32)
	var plank = {action = GougeEdit.FILL, brush = GougeEdit.RECTANGLE, size = Vector2i(60, 12)}
	terrain.apply(made(GougeEdit.new(), plank), Vector2(256, 100), 0.5)
	check(terrain.get_hash() == pinned("edits"), "the hash of the edits")
	terrain.walls = 15
	terrain.living = true
	terrain.carve(Vector2(256, 220), 90)
	terrain.pour(Vector2(230, 170), 25, GougeTerrain2D.SAND)
	terrain.pour(Vector2(290, 180), 20, GougeTerrain2D.WATER)
	await steps(1)
	await steps(120)
	check(terrain.get_hash() == pinned("living"), "the hash after two seconds")


func test_a_sleeping_body_falls_through_a_carved_hole():
	var terrain = shelf()
	var body = ball(Vector2(100, 170))
	var bystander = ball(Vector2(300, 170))
	await steps(120)
	near(body.position.y, 192, 1, "the resting ball's y")
	check(body.sleeping, "it sleeps")
	check(terrain.carve(Vector2(100, 230), 45) > 0, "the carve removes land")
	await steps(60)
	check(body.position.y > 400, "it has fallen through")
	near(bystander.position.y, 192, 1, "the other's y")


func test_carving_from_a_signal_of_the_physics():
	var terrain = shelf()
	var body = made(ball(Vector2(100, 150)), {contact_monitor = true, max_contacts_reported = 1})
	body.body_entered.connect(func(met): met.blast(body.position + Vector2(0, 30), 60))
	await steps(90)
	check(body.position.y > 300 and not terrain.is_solid(Vector2(100, 230)), "it dug its way out")


func test_collision_follows_the_pixels_of_a_moved_and_scaled_level():
	var terrain = add(GougeTerrain2D.new(), {sample = 1})
	await steps(2)
	terrain.transform = Transform2D(0.3, Vector2(2, 2), 0, Vector2(-500, 70))
	seed(7)
	for i in 100:
		terrain.blast(terrain.to_global(Vector2(randf(), randf()) * 1000), 32)
	await steps(2)
	var solid = 0
	for i in 3000:
		var at = terrain.to_global(Vector2(randf(), randf()) * 1000)
		# Outlines may stray a pixel, so only places well inside or outside count.
		var round_it = range(25).map(func(k): return at + Vector2(k % 5 - 2, k / 5 - 2) * 2)
		var count = round_it.filter(terrain.is_solid).size()
		if count == 0 or count == 25:
			check(collider_at(terrain, at) == (terrain if count else null), "the collider at %s" % at)
			solid += int(count > 0)
	check(solid > 500, "many places are solid")


func test_a_box_and_a_capsule_walk_up_slopes_and_over_hills():
	var profiles = range(3, 41, 4).map(func(degrees): return func(x): return x * tan(deg_to_rad(degrees)))
	profiles.append(func(x): return 20 * (1 - cos(x / 40.0)))
	var walkers = []
	for profile in profiles:
		var columns = range(700).map(func(x): return Rect2i(x, 600 - roundi(profile.call(maxi(x - 100, 0))), 1, 700))
		var layer = 1 << walkers.size()
		add(GougeTerrain2D.new(), {texture = land(Vector2i(700, 640), columns), collision_layer = layer})
		for shape in [made(RectangleShape2D.new(), {size = Vector2(16, 32)}), CapsuleShape2D.new()]:
			var settings = {position = Vector2(40, 570), collision_layer = 0, collision_mask = layer}
			walkers.append(add(CharacterBody2D.new(), settings))
			add(CollisionShape2D.new(), {shape = shape}, walkers.back())
			# As the manual advises for steep land.
			if profile.call(100) > 65:
				walkers.back().floor_max_angle = deg_to_rad(55)
	for i in 400:
		await steps(1)
		for walker in walkers:
			walker.velocity = Vector2(120, walker.velocity.y + 980 / 60.0)
			walker.move_and_slide()
	for i in walkers.size():
		check(walkers[i].position.x > 400, "walker %d has come further than %s" % [i, walkers[i].position])


func test_sand_flows_and_its_heap_collides():
	var terrain = shelf({living = true})
	var poured = terrain.pour(Vector2(256, 60), 30, GougeTerrain2D.SAND)
	await steps(240)
	check(terrain.get_material_at(Vector2(256, 60)) == -1, "it has left where it was poured")
	check(terrain.get_material_at(Vector2(220, 198)) == GougeTerrain2D.SAND, "it has spread")
	# A heap at 45 degrees is as high as the root of its area.
	var top = terrain.cast_ray(Vector2(256, 0), Vector2(256, 400)).position.y
	near(200 - top, sqrt(poured), 6, "the heap's height")
	check(collider_at(terrain, Vector2(256, 180)) == terrain, "the heap collides")
	var walker = add(CharacterBody2D.new(), {position = Vector2(150, 180), floor_max_angle = deg_to_rad(55)})
	add(CollisionShape2D.new(), {shape = RectangleShape2D.new()}, walker)
	for i in 150:
		await steps(1)
		walker.velocity = Vector2(120, walker.velocity.y + 980 / 60.0)
		walker.move_and_slide()
	check(walker.position.x > 320, "a box walks over it, and is not at %s" % walker.position)


func test_a_piece_falls_and_becomes_land_again():
	var parts = [Rect2i(0, 300, 512, 100), Rect2i(50, 100, 20, 200), Rect2i(70, 100, 200, 20)]
	var texture = land(Vector2i(512, 400), parts)
	var terrain = add(GougeTerrain2D.new(), {texture = texture, pieces_fall = true, scale = Vector2(2, 2)})
	var areas = []
	var edits = []
	terrain.piece_fell.connect(func(piece): areas.append(piece.area))
	terrain.edited.connect(func(area, removed, added): edits.append([area, removed, added]))
	terrain.carve_polygon([Vector2(300, 150), Vector2(340, 150), Vector2(340, 300), Vector2(300, 300)])
	check(edits == [[Rect2(300, 200, 40, 40), 400, 0]], "the edit is signalled: %s" % [edits])
	await steps(5)
	check(add(terrain.duplicate(), {position = Vector2(0, -5000)}).get_child_count(true) == 0, "a copy has no piece")
	await steps(300)
	check(areas == [2000], "one piece fell: %s" % [areas])
	check(terrain.get_child_count(true) == 0 and terrain.is_solid(Vector2(440, 580)), "it has landed")
	near(edits.back()[2], 2000, 100, "the land that came back")


func test_a_save_comes_back_and_deltas_keep_a_peer_in_step():
	var terrain = shelf({living = true})
	var peer = shelf({position = Vector2(0, 1000)})
	terrain.carve_line(Vector2(100, 230), Vector2(200, 230), 10)
	terrain.pour(Vector2(300, 100), 20, GougeTerrain2D.WATER)
	await steps(10)
	var saved = terrain.save()
	var saved_hash = terrain.get_hash()
	check(peer.apply_delta(terrain.take_delta()) == OK and peer.get_hash() == saved_hash, "the peer")
	terrain.carve(Vector2(400, 230), 20)
	await steps(2)
	check(collider_at(terrain, Vector2(400, 230)) == null, "the later hole is there")
	check(terrain.load_save(saved) == OK and terrain.get_hash() == saved_hash, "the hash is back")
	await steps(2)
	check(collider_at(terrain, Vector2(400, 230)) == terrain, "the later hole has gone")
	check(collider_at(terrain, Vector2(150, 230)) == null, "the tunnel is there")
	FileAccess.open("user://level.gouge", FileAccess.WRITE).store_buffer(saved)
	check(add(GougeTerrain2D.new(), {level_file = "user://level.gouge"}).get_hash() == saved_hash, "as a file")


func test_a_script_on_the_node_and_a_move_in_the_tree_change_nothing():
	var script = GDScript.new()
	script.source_code = "extends GougeTerrain2D\nfunc _ready() -> void: carve(Vector2(50, 230), 9)\n"
	script.source_code += "func _physics_process(_delta: float) -> void: pass"
	script.reload()
	var texture = land(Vector2i(512, 400), [Rect2i(0, 200, 512, 60)])
	var terrain = add(script.new(), {texture = texture, living = true})
	terrain.pour(Vector2(256, 60), 10, GougeTerrain2D.SAND)
	await steps(2)
	remove_child(terrain)
	await steps(2)
	add_child(terrain)
	await steps(90)
	check(collider_at(terrain, Vector2(256, 196)) == terrain, "the sand has fallen, and collides")
	check(collider_at(terrain, Vector2(50, 230)) == null, "the script's hole is there")


func test_bad_input_is_named_and_changes_nothing():
	var terrain = shelf()
	var before = terrain.get_hash()
	check(terrain.carve(Vector2(NAN, 0), 5) == 0, "nothing is carved")
	refused("not finite")
	terrain.carve(Vector2(5, 230), -1)
	refused("radius is -1")
	terrain.pour(Vector2(5, 5), 5, GougeTerrain2D.SAND)
	refused("Turn `living` on")
	terrain.apply(made(GougeEdit.new(), {brush = GougeEdit.TEXTURE}), Vector2(5, 230))
	refused("no texture")
	check(terrain.load_save(terrain.save().slice(0, 90)) != OK, "half a save is refused")
	refused(terrain.get_error_message())
	terrain.level_file = "res://missing.lev"
	terrain.flush()
	refused("res://missing.lev: File not found")
	terrain.level_file = ""
	terrain.rock = land(Vector2i(5, 5), [])
	terrain.flush()
	refused("5x5")
	check(terrain.get_hash() == before, "the land is as it was")
	check(terrain.blast(Vector2(5, 230), 1e9) + terrain.carve(Vector2(5, 230), 1e9) == 512 * 60, "huge")
