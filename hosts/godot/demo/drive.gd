extends Node3D

const SOILS: Dictionary[Key, int] = {
	KEY_1: GougeGround3D.SNOW, KEY_2: GougeGround3D.SAND, KEY_3: GougeGround3D.MUD
}
const TOP_SPEED: float = 6.0

## The truck drives itself until an arrow is pressed.
var is_touring: bool = true
var seconds: float = 0.0

@onready var ground: GougeGround3D = $Ground
@onready var truck: RigidBody3D = $Truck
@onready var ball: Node3D = $Ball
@onready var presser: GougePresser3D = $Ball/Presser
@onready var camera: Camera3D = $Camera
@onready var front: Array[GougeContact3D] = [$Truck/FrontLeft, $Truck/FrontRight]
@onready var rear: Array[GougeContact3D] = [$Truck/RearLeft, $Truck/RearRight]


func _ready() -> void:
	# That renderer adds a light with shadows after the tonemap, which would bleach the snow.
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		($Sun as Light3D).light_energy = 0.25
	# Noise has no picture until it has been generated, and the ground is flat until then.
	if ground.heightmap.get_image() == null:
		await ground.heightmap.changed
	truck.position.y = ground.get_height(truck.position) + 1.0


func _physics_process(delta: float) -> void:
	seconds += delta
	var stick := Input.get_vector("ui_left", "ui_right", "ui_down", "ui_up")
	is_touring = is_touring and stick == Vector2.ZERO
	if is_touring:
		stick = Vector2(0.5 * sin(0.5 * seconds), 1.0)
	for wheel: GougeContact3D in front:
		wheel.rotation.y = move_toward(wheel.rotation.y, -0.5 * stick.x, 2.0 * delta)
	for wheel: GougeContact3D in front + rear:
		wheel.torque = 600.0 * stick.y * maxf(1.0 - truck.linear_velocity.length() / TOP_SPEED, 0.0)
		wheel.brake = 2000.0 if Input.is_key_pressed(KEY_SPACE) else 0.0

	# A ball weaves beside the truck. It rides on the snow ahead of it, which it has not pressed yet.
	ball.position = truck.to_global(Vector3(2.6 + 0.6 * sin(2.0 * seconds), 0.0, 0.0))
	var ahead := ground.get_height(ball.position + 0.5 * truck.basis.z)
	ball.position.y = truck.position.y if is_nan(ahead) else ahead + 0.25

	var eye := truck.to_global(Vector3(-2.5, 1.6, -7.5))
	camera.position = eye if seconds <= delta else camera.position.lerp(eye, 3.0 * delta)
	camera.look_at(truck.position)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.keycode in SOILS:
		ground.soil = SOILS[key.keycode]
	elif key.pressed and key.keycode == KEY_TAB:
		get_tree().change_scene_to_file("res://dig.tscn")
