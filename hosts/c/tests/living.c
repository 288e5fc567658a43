// Living land, and the pixel half of the pinned script.

#include "check.h"

static void pour(gougeTerrain *terrain, int32_t radius, int32_t x, int32_t y, uint8_t material) {
    gougeBrush *circle = NULL;
    OK(gougeCreateCircleBrush(radius, &circle));
    OK(gougeTerrain_Pour(terrain, circle, x, y, material, NULL));
    gougeDestroyBrush(circle);
}

static void the_script_gives_the_pinned_hashes(void) {
    gougeTerrain *terrain = level(512, 384, true);
    for (int i = 0; i < 40; i++) {
        carve(terrain, 5 + i % 20, 37 * i % 512, 53 * i % 384);
    }
    gougeBrush *brushes[3];
    OK(gougeCreateExplosionBrush(64, &brushes[0]));
    OK(gougeCreateRectangleBrush(60, 12, &brushes[1]));
    OK(gougeCreateTurnedBrush(brushes[1], 0.5F, 1, &brushes[2]));
    gougeEditDef def = gougeDefaultEditDef();
    def.rimWidth = 4;
    def.specks = 8;
    OK(gougeTerrain_Edit(terrain, brushes[0], 256, 100, &def, NULL));
    const gougeColour clay = {170, 120, 70, 255};
    def.kind = gougeEditKind_Fill;
    def.colour = clay;
    OK(gougeTerrain_Edit(terrain, brushes[2], 256, 100, &def, NULL));
    check_pinned("edits", hash_of(terrain));

    OK(gougeTerrain_SetEdges(terrain, gougeSide_All));
    OK(gougeTerrain_AddPresets(terrain));
    carve(terrain, 90, 256, 220);
    pour(terrain, 25, 230, 170, gougeMaterial_Sand);
    pour(terrain, 20, 290, 180, gougeMaterial_Water);
    for (int step = 0; step < 120; step++) {
        OK(gougeTerrain_Step(terrain, NULL, NULL));
    }
    check_pinned("living", hash_of(terrain));
    for (int i = 0; i < 3; i++) {
        gougeDestroyBrush(brushes[i]);
    }
    gougeDestroyTerrain(terrain);
}

static void a_substance_of_our_own_takes_over_a_pond(void) {
    gougeTerrain *terrain = level(60, 60, false);
    OK(gougeTerrain_SetEdges(terrain, gougeSide_All));
    OK(gougeTerrain_AddPresets(terrain));
    gougeSubstanceDef slime = gougeDefaultSubstanceDef(gougeMaterial_None);
    slime.phase = gougePhase_Liquid;
    OK(gougeTerrain_SetSubstance(terrain, 16, &slime));
    OK(gougeTerrain_AddReaction(terrain, 16, gougeMaterial_Water, 16, 16, 1));
    fill(terrain, rect(0, 40, 60, 20), gougeMaterial_Water);
    pour(terrain, 0, 30, 10, 16);

    const gougeStepDef def = gougeDefaultStepDef();
    gougeStepped stepped = {0, 0, 1};
    size_t total = 0;
    for (int step = 0; step < 300 && stepped.awake > 0; step++) {
        static gougeReacted reacted[1200];
        size_t count = 0;
        OK(gougeTerrain_Step(terrain, &def, &stepped));
        OK(gougeTerrain_GetReacted(terrain, reacted, 1200, &count));
        CHECK(count == 0 || (reacted[0].from == gougeMaterial_Water && reacted[0].to == 16));
        total += count;
    }
    const gougeCollider box = {{2, 2}, 0};
    gougeImmersion part;
    size_t count = 0;
    OK(gougeTerrain_GetImmersion(terrain, box, vec2(5, 50), &part, 1, &count));
    CHECK(total == 1200 && part.material == 16 && part.share == 1);
    gougeDestroyTerrain(terrain);
}

void test_living(void) {
    the_script_gives_the_pinned_hashes();
    a_substance_of_our_own_takes_over_a_pond();
}
