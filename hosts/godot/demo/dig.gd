extends Node2D

const POURED: Dictionary[Key, int] = {
	KEY_S: GougeTerrain2D.SAND, KEY_W: GougeTerrain2D.WATER, KEY_L: GougeTerrain2D.LAVA
}

@export var bomb: GougeEdit

@onready var terrain: GougeTerrain2D = $Terrain
@onready var camera: Camera2D = $Camera


func _physics_process(delta: float) -> void:
	camera.position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 600.0 * delta
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		terrain.carve(get_global_mouse_position(), 20)
	for key: Key in POURED:
		if Input.is_key_pressed(key):
			terrain.pour(get_global_mouse_position(), 5, POURED[key])


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		terrain.apply(bomb, get_global_mouse_position())
	elif key and key.pressed and key.keycode == KEY_C:
		drop_crate(get_global_mouse_position())
	elif key and key.pressed and key.keycode == KEY_TAB:
		get_tree().change_scene_to_file("res://drive.tscn")


func drop_crate(at: Vector2) -> void:
	var corners := PackedVector2Array([Vector2(-9, -9), Vector2(9, -9), Vector2(9, 9), Vector2(-9, 9)])
	var shape := CollisionPolygon2D.new()
	shape.polygon = corners
	var picture := Polygon2D.new()
	picture.polygon = corners
	picture.color = Color.ORANGE
	var crate := RigidBody2D.new()
	crate.position = at
	crate.continuous_cd = RigidBody2D.CCD_MODE_CAST_RAY
	crate.add_child(shape)
	crate.add_child(picture)
	add_child(crate)
