// What the C tests share. They are compiled as C99 and as C++.

#include <gouge.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: %s\nThe last message: %s\n", file, line, what, gougeGetMessage());
        exit(EXIT_FAILURE);
    }
}

#define CHECK(condition) require(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == gougeStatus_Ok)
#define REFUSED(call, status, words) CHECK((call) == gougeStatus_##status && strstr(gougeGetMessage(), words) != NULL)
#define NEAR(value, due, tolerance) CHECK(fabs((double)(value) - (double)(due)) <= (tolerance))

void test_terrain(void);
void test_living(void);
void test_ground(void);
void test_refusals(void);

// Fails unless `hosts/pinned.txt`, in the current folder, has this hash under this name.
void check_pinned(const char *name, uint64_t hash);

static inline gougeVec2 vec2(float x, float y) {
    const gougeVec2 vector = {x, y};
    return vector;
}

static inline gougeRect rect(int32_t x, int32_t y, int32_t width, int32_t height) {
    const gougeRect area = {x, y, width, height};
    return area;
}

static inline gougePose at(float x, float y, float z) {
    const gougePose pose = {{x, y, z}, {0, 0, 0, 1}};
    return pose;
}

static inline gougeTerrain *level(int32_t width, int32_t height, bool is_solid) {
    const gougeColour soil = {120, 80, 40, (uint8_t)(is_solid ? 255 : 0)};
    gougeTerrainDef def = gougeDefaultTerrainDef();
    def.width = width;
    def.height = height;
    def.solid = soil;
    gougeTerrain *terrain = NULL;
    OK(gougeCreateTerrain(&def, &terrain));
    return terrain;
}

static inline gougeReport carve(gougeTerrain *terrain, int32_t radius, int32_t x, int32_t y) {
    gougeBrush *circle = NULL;
    gougeReport report;
    OK(gougeCreateCircleBrush(radius, &circle));
    OK(gougeTerrain_Carve(terrain, circle, x, y, &report));
    gougeDestroyBrush(circle);
    return report;
}

static inline gougeReport edit_box(gougeTerrain *terrain, gougeRect box, const gougeEditDef *def) {
    gougeBrush *brush = NULL;
    gougeReport report;
    OK(gougeCreateRectangleBrush(box.width, box.height, &brush));
    OK(gougeTerrain_Edit(terrain, brush, box.x + box.width / 2, box.y + box.height / 2, def, &report));
    gougeDestroyBrush(brush);
    return report;
}

static inline void fill(gougeTerrain *terrain, gougeRect box, uint8_t material) {
    gougeEditDef def = gougeDefaultEditDef();
    def.kind = gougeEditKind_Fill;
    def.material = material;
    edit_box(terrain, box, &def);
}

static inline uint64_t hash_of(const gougeTerrain *terrain) {
    uint64_t hash = 0;
    OK(gougeTerrain_GetHash(terrain, &hash));
    return hash;
}
