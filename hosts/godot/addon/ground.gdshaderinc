// What any shader of a GougeGround3D needs. Call gouge_displace in vertex(), and gouge_ground in fragment().

// The node sets these three. A layer holds a patch's height, its slopes along x and z, and the depth of its prints.
uniform highp sampler2DArray gouge_layers : filter_linear, repeat_disable;
uniform vec4 gouge_untouched_color : source_color;
uniform vec4 gouge_pressed_color : source_color;

const float GOUGE_CELLS = 64.0;

struct GougeGround {
	// In world space.
	vec3 normal;
	// How far the soil is pressed, in metres.
	float depth;
	// The soil's own, which a print darkens.
	vec3 color;
};

// Takes VERTEX, INSTANCE_CUSTOM and MODEL_MATRIX, and moves the vertex to the surface.
// It gives a place, which a varying must carry to gouge_ground.
vec3 gouge_displace(inout vec3 vertex, vec4 custom, mat4 model) {
	// A patch is a unit square, less what would hang over the level's edge.
	vertex.xz = min(vertex.xz, custom.yz);
	vec3 place = vec3((vertex.xz * GOUGE_CELLS + 0.5) / (GOUGE_CELLS + 1.0), custom.x);
	vertex.y += textureLod(gouge_layers, place, 0.0).r / length(model[1].xyz);
	return place;
}

// Takes that place, and MODEL_MATRIX.
GougeGround gouge_ground(vec3 place, mat4 model) {
	vec4 texel = textureLod(gouge_layers, place, 0.0);
	vec3 normal = normalize(mat3(model) * vec3(-texel.g, 1.0, -texel.b));
	vec3 color = mix(gouge_untouched_color.rgb, gouge_pressed_color.rgb, smoothstep(0.0, 0.08, texel.a));
	return GougeGround(normal, texel.a, color);
}
