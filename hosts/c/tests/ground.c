// Soft ground, against geometry and Newton.

#include "check.h"

static gougeGround *field(int32_t soil, float depth) {
    gougeGroundDef def = gougeDefaultGroundDef();
    def.size = vec2(16, 16);
    def.soil = gougeDefaultSoilDef(soil);
    def.depth = depth;
    gougeGround *ground = NULL;
    OK(gougeCreateGround(&def, &ground));
    return ground;
}

static uint64_t ground_hash(const gougeGround *ground) {
    uint64_t hash = 0;
    OK(gougeGround_GetHash(ground, &hash));
    return hash;
}

static void presses_are_pinned_read_sent_and_saved(void) {
    gougeGround *ground = field(gougeSoil_Plain, 0.3F);
    gougeGround *peer = NULL;
    gougeShape *ball = NULL;
    gougeShape *wheel = NULL;
    gougeCursor *cursors[2];
    OK(gougeGround_CreateSnapshot(ground, &peer));
    OK(gougeGround_CreateCursor(ground, &cursors[0]));
    OK(gougeGround_CreateCursor(ground, &cursors[1]));
    OK(gougeCreateSphere(0.25F, &ball));
    OK(gougeCreateWheel(0.5F, 0.25F, &wheel));
    OK(gougeGround_Press(ground, ball, at(4, 0.375F, 4), at(4, 0.375F, 4), 0));
    OK(gougeGround_Press(ground, wheel, at(8, 0.625F, 2), at(8, 0.625F, 12), 0));
    check_pinned("presses", ground_hash(ground));

    float value = 0;
    OK(gougeGround_GetDepth(ground, 8, 7, &value));
    NEAR(value, 0.175, 0.001);
    OK(gougeGround_GetHeight(ground, -1, 7, &value));
    CHECK(value != value);
    const gougeVec3 down = {0, -1, 0};
    gougeGroundHit hit;
    OK(gougeGround_CastRay(ground, at(8, 1, 7).position, down, 9, &hit));
    NEAR(hit.distance, 0.875, 0.002);
    float heights[6];
    gougeVec3 normals[6];
    OK(gougeGround_ReadHeights(ground, rect(368, 350, 65, 33), 32, heights, 6));
    OK(gougeGround_ReadNormals(ground, rect(368, 350, 65, 33), 32, normals, 6));
    NEAR(heights[3], 0.3, 0.001);
    NEAR(heights[4], 0.125, 0.002);
    NEAR(normals[5].y, 1, 0.001);

    gougeRect rects[64];
    size_t count = 0;
    bool is_whole = true;
    int holders = 0;
    OK(gougeGround_GetChanges(ground, cursors[0], rects, 64, &count, &is_whole));
    for (const gougeRect *one = rects; one < rects + count; one++) {
        holders += one->x <= 400 && 400 < one->x + one->width && one->y <= 350 && 350 < one->y + one->height;
    }
    CHECK(!is_whole && holders == 1);

    static uint8_t bytes[1 << 16];
    gougeGround *loaded = NULL;
    OK(gougeGround_GetDelta(ground, cursors[1], bytes, sizeof bytes, &count));
    OK(gougeGround_ApplyDelta(peer, bytes, count));
    OK(gougeGround_Save(ground, NULL, bytes, sizeof bytes, &count));
    OK(gougeDecodeGround(bytes, count, &loaded));
    CHECK(ground_hash(peer) == ground_hash(ground) && ground_hash(loaded) == ground_hash(ground));

    OK(gougeGround_SetWeather(ground, 0.01F, 0, vec2(0, 0)));
    OK(gougeGround_Advance(ground, 10));
    OK(gougeGround_GetDepth(ground, 8, 7, &value));
    NEAR(value, 0.075, 0.001);
    OK(gougeGround_Restore(ground, loaded));
    CHECK(ground_hash(loaded) == ground_hash(ground));
    gougeDestroyCursor(cursors[0]);
    gougeDestroyCursor(cursors[1]);
    gougeDestroyShape(ball);
    gougeDestroyShape(wheel);
    gougeDestroyGround(ground);
    gougeDestroyGround(peer);
    gougeDestroyGround(loaded);
}

static void sand_bears_a_wheel_which_then_drives(void) {
    gougeGround *ground = field(gougeSoil_Sand, 0.3F);
    gougeShape *shape = NULL;
    gougeContact *wheel = NULL;
    gougeContactDef def = gougeDefaultContactDef(400);
    def.travel = 0.25F;
    OK(gougeCreateWheel(0.45F, 0.35F, &shape));
    OK(gougeCreateContact(shape, &def, &wheel));
    gougeDestroyShape(shape);

    gougeMotion motion;
    memset(&motion, 0, sizeof motion);
    motion.pose = at(8, 0.7F, 2);
    motion.isDriven = true;
    const float seconds = 1.0F / 60;
    for (int step = 0; step < 300; step++) {
        gougeFelt felt;
        motion.torque = step < 120 ? 0 : 700;
        OK(gougeContact_Step(wheel, ground, &motion, seconds, &felt));
        if (step == 119) {
            NEAR(felt.force.y, 400 * 9.81, 20);
        }
        motion.velocity.y += (felt.force.y / 400 - 9.81F) * seconds;
        motion.velocity.z += felt.force.z / 400 * seconds;
        motion.pose.position.y += motion.velocity.y * seconds;
        motion.pose.position.z += motion.velocity.z * seconds;
    }
    float rut = 0;
    OK(gougeGround_GetDepth(ground, 8, 3, &rut));
    CHECK(motion.pose.position.z > 3.5F && rut > 0.04F);
    gougeDestroyContact(wheel);
    gougeDestroyGround(ground);
}

static void a_bucket_digs_its_own_volume_from_a_slope(void) {
    const float samples[] = {0, 4};
    const gougeMap slope = {samples, 2, 2, 1};
    gougeGroundDef def = gougeDefaultGroundDef();
    def.heights = slope;
    def.depth = 1;
    gougeGround *ground = NULL;
    gougeShape *bucket = NULL;
    const gougeVec3 half = {0.5F, 0.5F, 0.5F};
    double taken = 0;
    OK(gougeCreateGround(&def, &ground));
    OK(gougeCreateBox(half, &bucket));
    OK(gougeGround_Dig(ground, bucket, at(50, 3.25F, 50), at(50, 3.25F, 50), 9, &taken));
    NEAR(taken, 0.25, 0.005);
    float height = 0;
    OK(gougeGround_Dump(ground, 25, 50, taken));
    OK(gougeGround_GetHeight(ground, 25, 50, &height));
    CHECK(height > 2.3F);
    gougeDestroyShape(bucket);
    gougeDestroyGround(ground);
}

void test_ground(void) {
    presses_are_pinned_read_sent_and_saved();
    sand_bears_a_wheel_which_then_drives();
    a_bucket_digs_its_own_volume_from_a_slope();
}
