// Bad input gets a status and a message, and changes nothing. scripts/test-c also calls every function with NULLs.

#include "check.h"

void test_refusals(void) {
    gougeTerrain *terrain = level(100, 100, true);
    gougeTerrain *none = NULL;
    gougeBrush *brush = NULL;
    const uint64_t before = hash_of(terrain);
    uint8_t bytes[16] = {0};
    REFUSED(gougeCreateCircleBrush(-1, &brush), Invalid, "`radius` is -1");
    OK(gougeCreateCircleBrush(9, &brush));
    REFUSED(gougeTerrain_Carve(terrain, NULL, 1, 1, NULL), NullPointer, "`brush` is NULL");
    REFUSED(gougeTerrain_GetHash(terrain, NULL), NullPointer, "`hash`");
    REFUSED(gougeTerrain_ReadRgba(terrain, rect(0, 0, 5, 1), bytes, sizeof bytes), ShortBuffer, "16 items, but 20");
    REFUSED(gougeTerrain_ReadRgba(terrain, rect(0, 0, 2, 1), NULL, sizeof bytes), NullPointer, "`bytes`");
    REFUSED(gougeTerrain_ReadRgba(terrain, rect(0, 0, INT32_MAX, INT32_MAX), bytes, 16), ShortBuffer, "room for 16");
    REFUSED(gougeTerrain_Pour(terrain, brush, 1, 1, gougeMaterial_Sand, NULL), Invalid, "presets");
    REFUSED(gougeTerrain_ApplyDelta(terrain, bytes, sizeof bytes), Malformed, "not a valid");
    REFUSED(gougeDecodeTerrain(bytes, sizeof bytes, NULL, &none), Unsupported, "nor is it a save");
    REFUSED(gougeOpenTerrain("missing.png", NULL, &none), Io, "missing.png");

    gougeEditDef edit = gougeDefaultEditDef();
    edit.kind = 77;
    REFUSED(gougeTerrain_Edit(terrain, brush, 9, 9, &edit, NULL), Invalid, "`kind` is 77");
    memset(&edit, 0, sizeof edit);
    REFUSED(gougeTerrain_Edit(terrain, brush, 9, 9, &edit, NULL), Invalid, "gougeDefault");
    gougeTerrainDef def = gougeDefaultTerrainDef();
    const gougeImage cut = {bytes, sizeof bytes, 3, 3};
    def.destructible = cut;
    REFUSED(gougeCreateTerrain(&def, &none), ShortBuffer, "`destructible`");
    CHECK(none == NULL && hash_of(terrain) == before);

    gougeGround *ground = NULL;
    gougeShape *ball = NULL;
    const gougeGroundDef field = gougeDefaultGroundDef();
    float height = 0;
    OK(gougeCreateGround(&field, &ground));
    OK(gougeCreateSphere(1, &ball));
    REFUSED(gougeGround_Press(ground, ball, at(1, 1, 1), at(NAN, 1, 1), 0), Invalid, "NaN");
    REFUSED(gougeGround_ReadHeights(ground, rect(0, 0, 1, 1), 0, &height, 1), Invalid, "`spacing` is 0");
    REFUSED(gougeGround_ReadHeights(ground, rect(0, 0, 2, 1), 1, &height, 1), ShortBuffer, "`heights`");
    gougeDestroyShape(ball);
    gougeDestroyGround(ground);
    gougeDestroyBrush(brush);
    gougeDestroyTerrain(terrain);
}
