// The built-in look of a GougeGround3D. For your own, put a copy in a ShaderMaterial and change it.
shader_type spatial;

#include "res://addons/gouge/ground.gdshaderinc"

uniform float roughness : hint_range(0.0, 1.0) = 0.85;
// How much the grains of the soil show, close up.
uniform float grain : hint_range(0.0, 1.0) = 0.1;

varying vec3 place;
varying vec3 world;

// Three numbers from -1 to 1 for a point of a grid.
vec3 scatter(vec2 point) {
	uint bits = uint(int(point.x)) * 374761393u + uint(int(point.y)) * 668265263u;
	bits = (bits ^ (bits >> 13u)) * 1274126177u;
	return vec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & uvec3(255u)) / 127.5 - 1.0;
}

// Smooth noise with cells of that size, which fades out before they are as small as a pixel.
vec3 noise(vec2 at, float metres) {
	vec2 cell = floor(at / metres);
	vec2 share = smoothstep(0.0, 1.0, at / metres - cell);
	vec3 near = mix(scatter(cell), scatter(cell + vec2(1.0, 0.0)), share.x);
	vec3 far = mix(scatter(cell + vec2(0.0, 1.0)), scatter(cell + 1.0), share.x);
	return mix(near, far, share.y) * (1.0 - smoothstep(0.3, 1.0, length(fwidth(at)) / metres));
}

void vertex() {
	place = gouge_displace(VERTEX, INSTANCE_CUSTOM, MODEL_MATRIX);
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	GougeGround ground = gouge_ground(place, MODEL_MATRIX);
	vec3 grains = grain * (noise(world.xz, 0.012) + 0.5 * noise(world.xz, 0.07) + 0.3 * noise(world.xz, 0.6));
	NORMAL = mat3(VIEW_MATRIX) * normalize(ground.normal + vec3(grains.x, 0.0, grains.y));
	ALBEDO = ground.color * (1.0 + 0.3 * grains.z);
	ROUGHNESS = roughness;
	SPECULAR = 0.2;
}
