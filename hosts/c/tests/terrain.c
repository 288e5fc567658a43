// Pixel terrain, against geometry and plain arrays.

#include "check.h"

enum { WIDTH = 200, HEIGHT = 150 };

static void carves_match_a_plain_array_and_changes_keep_a_copy(void) {
    static uint8_t due[HEIGHT][WIDTH];
    static uint8_t copy[HEIGHT][WIDTH];
    memset(due, gougeLayer_Destructible, sizeof due);
    gougeTerrain *terrain = level(WIDTH, HEIGHT, true);
    gougeCursor *cursor = NULL;
    OK(gougeCreateCursor(&cursor));
    for (int round = 0; round < 30; round++) {
        const int radius = round;
        const int cx = 71 * round % 230 - 15;
        const int cy = 43 * round % 180 - 15;
        int lost = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int dx = i % WIDTH - cx;
            const int dy = i / WIDTH - cy;
            if (dx * dx + dy * dy <= radius * radius) {
                lost += due[i / WIDTH][i % WIDTH];
                due[i / WIDTH][i % WIDTH] = 0;
            }
        }
        CHECK(carve(terrain, radius, cx, cy).removed == lost);

        // Asking with no room moves the cursor nowhere.
        gougeRect rects[12];
        size_t count = 0;
        bool is_whole = false;
        const gougeStatus asked = gougeTerrain_GetChanges(terrain, cursor, NULL, 0, &count, &is_whole);
        CHECK(asked == (count > 0 ? gougeStatus_ShortBuffer : gougeStatus_Ok));
        OK(gougeTerrain_GetChanges(terrain, cursor, rects, count, &count, &is_whole));
        CHECK(is_whole == (round == 0));
        for (const gougeRect *changed = rects; changed < rects + count; changed++) {
            for (int y = changed->y; y < changed->y + changed->height; y++) {
                OK(gougeTerrain_ReadSolidity(terrain, rect(changed->x, y, changed->width, 1), &copy[y][changed->x], 64));
            }
        }
        CHECK(memcmp(due, copy, sizeof due) == 0);
    }
    gougeDestroyCursor(cursor);
    gougeDestroyTerrain(terrain);
}

static void layers_and_options_of_edits(void) {
    const uint8_t soft[] = {1, 2, 3, 255, 4, 5, 6, 255, 0, 0, 0, 0};
    const uint8_t hard[] = {0, 0, 0, 0, 0, 0, 0, 0, 7, 8, 9, 255};
    const gougeImage images[] = {{soft, sizeof soft, 3, 1}, {hard, sizeof hard, 3, 1}};
    gougeTerrainDef def = gougeDefaultTerrainDef();
    def.destructible = def.materials = def.background = images[0];
    def.indestructible = images[1];
    gougeTerrain *terrain = NULL;
    OK(gougeCreateTerrain(&def, &terrain));
    OK(gougeTerrain_SetHardness(terrain, 4, 9));

    gougeEditDef blast = gougeDefaultEditDef();
    blast.strength = 8;
    blast.keepsDebris = blast.countsMaterials = true;
    CHECK(edit_box(terrain, rect(0, 0, 3, 1), &blast).removed == 1);
    gougeSpeck speck;
    size_t count = 0;
    int32_t removed = 0;
    OK(gougeTerrain_GetDebris(terrain, &speck, 1, &count));
    OK(gougeTerrain_GetRemoved(terrain, 1, &removed));
    CHECK(count == 1 && speck.x == 0 && speck.colour.b == 3 && removed == 1);

    gougePixel pixel;
    gougeImage background;
    OK(gougeTerrain_GetPixel(terrain, 2, 0, &pixel));
    OK(gougeTerrain_GetBackground(terrain, &background));
    CHECK(pixel.layer == gougeLayer_Indestructible && pixel.colour.r == 7 && background.width == 3 && background.rgba[4] == 4);

    const uint8_t solidity[] = {2, 0, 1};
    const gougePixels pixels = {NULL, 0, solidity, 3, NULL, 0};
    uint8_t read[3];
    OK(gougeTerrain_Write(terrain, rect(0, 0, 3, 1), &pixels, NULL));
    OK(gougeTerrain_ReadSolidity(terrain, rect(0, 0, 3, 1), read, 3));
    CHECK(memcmp(read, solidity, 3) == 0);
    gougeDestroyTerrain(terrain);
}

static void queries_and_movers(void) {
    gougeTerrain *terrain = level(400, 300, false);
    fill(terrain, rect(0, 200, 400, 100), 70);
    const gougeCollider ball = {{0, 0}, 5};
    const gougeCollider box = {{2, 3}, 0};
    gougeFilter filter = {{0, UINT64_C(1) << 6, 0, 0}, 0, false, false};
    gougeHit hit;
    OK(gougeTerrain_CastRay(terrain, NULL, vec2(10.5F, 160), vec2(3, 4), 99, &hit));
    CHECK(hit.hit && hit.distance == 50 && hit.pixelX == 40 && hit.pixelY == 200 && hit.material == 70);
    OK(gougeTerrain_CastRay(terrain, &filter, vec2(10.5F, 160), vec2(3, 4), 99, &hit));
    CHECK(!hit.hit);
    OK(gougeTerrain_Sweep(terrain, NULL, ball, vec2(50, 0), vec2(50, 390), &hit));
    CHECK(hit.position.y == 195 && hit.normal.y == -1);
    int32_t pixels = 0;
    gougeVec2 places[2];
    size_t count = 0;
    OK(gougeTerrain_CountOverlap(terrain, NULL, box, vec2(50, 200), &pixels));
    OK(gougeTerrain_FindFree(terrain, NULL, ball, vec2(50, 205), 99, &hit.position));
    OK(gougeTerrain_FindSpawnPlaces(terrain, NULL, vec2(8, 12), 1, places, 2, &count));
    CHECK(pixels == 12 && hit.position.y == 195 && count == 2 && places[1].y == 194);

    const gougeMoverDef worm = gougeDefaultMoverDef(vec2(8, 12));
    gougeMoved moved;
    moved.position = vec2(100, 50);
    moved.velocity = vec2(0, 0);
    for (int step = 0; step < 120; step++) {
        OK(gougeTerrain_Move(terrain, NULL, &worm, moved.position, vec2(30, moved.velocity.y + 8), 1.0F / 60, &moved));
    }
    CHECK(moved.onGround && moved.position.y == 194 && moved.groundMaterial == 70);
    NEAR(moved.position.x, 160, 0.5);

    gougeProjectileDef grenade = gougeDefaultProjectileDef(2);
    grenade.bounce = 0.5F;
    gougeFlight flight;
    OK(gougeTerrain_Fly(terrain, NULL, &grenade, vec2(300, 50), vec2(0, 20000), 1.0F / 60, &flight));
    NEAR(flight.velocity.y, -10000, 1);
    gougeDestroyTerrain(terrain);
}

static void outlines_enclose_the_land(void) {
    gougeTerrain *terrain = level(64, 64, true);
    const int32_t lost = carve(terrain, 20, 30, 30).removed;
    gougeOutlinesDef def = gougeDefaultOutlinesDef();
    def.tolerance = 0;
    gougeOutlines *outlines = NULL;
    gougeRect region;
    size_t count = 0;
    OK(gougeCreateOutlines(&def, &outlines));
    OK(gougeOutlines_Update(outlines, terrain));
    OK(gougeOutlines_GetChanged(outlines, &region, 1, &count));
    for (int32_t form = gougeOutlineForm_Pieces; form <= gougeOutlineForm_Loops; form++) {
        gougeVec2 corners[999];
        int32_t sizes[999];
        size_t corner_count = 0;
        OK(gougeOutlines_GetPolygons(outlines, region, form, corners, 999, &corner_count, sizes, 999, &count));
        float twice_the_area = 0;
        const gougeVec2 *polygon = corners;
        for (size_t i = 0; i < count; polygon += sizes[i++]) {
            for (int a = sizes[i] - 1, b = 0; b < sizes[i]; a = b++) {
                twice_the_area += polygon[a].x * polygon[b].y - polygon[a].y * polygon[b].x;
            }
        }
        CHECK(polygon == corners + corner_count && twice_the_area == (float)(2 * (64 * 64 - lost)));
    }
    gougeDestroyOutlines(outlines);
    gougeDestroyTerrain(terrain);
}

static void an_island_comes_loose_and_stamps_back(void) {
    gougeTerrain *terrain = level(200, 200, false);
    fill(terrain, rect(45, 100, 10, 100), 0);
    const gougeEditDef cut = gougeDefaultEditDef();
    const gougeAnchorsDef anchors = gougeDefaultAnchorsDef();
    gougeIslands *islands = NULL;
    gougeIsland island;
    size_t count = 0;
    OK(gougeTerrain_FindIslands(terrain, edit_box(terrain, rect(40, 140, 20, 20), &cut).bounds, &anchors, &islands));
    OK(gougeIslands_GetAll(islands, &island, 1, &count));
    CHECK(count == 1 && island.area == 400 && island.centreOfMass.y == 120);

    const uint64_t before = hash_of(terrain);
    gougeTerrain *piece = NULL;
    gougeRect lay;
    REFUSED(gougeTerrain_Detach(terrain, islands, 1, &piece, &lay), Invalid, "`index` is 1");
    REFUSED(gougeTerrain_Detach(terrain, islands, 0, NULL, &lay), NullPointer, "`piece`");
    OK(gougeTerrain_Detach(terrain, islands, 0, &piece, &lay));
    CHECK(piece != NULL && hash_of(terrain) != before);
    OK(gougeTerrain_Stamp(terrain, piece, vec2((float)lay.x, (float)lay.y), 0, NULL));
    CHECK(hash_of(terrain) == before);
    gougeDestroyIslands(islands);
    gougeDestroyTerrain(piece);
    gougeDestroyTerrain(terrain);
}

static void saves_deltas_and_snapshots(void) {
    static uint8_t bytes[1 << 16];
    gougeTerrain *start = level(300, 200, true);
    gougeTerrain *host = NULL;
    gougeTerrain *guest = NULL;
    size_t count = 0;
    OK(gougeTerrain_CreateSnapshot(start, &host));
    carve(host, 20, 100, 100);
    OK(gougeTerrain_Save(host, NULL, bytes, sizeof bytes, &count));
    OK(gougeDecodeTerrain(bytes, count, NULL, &guest));

    gougeCursor *sent = NULL;
    OK(gougeTerrain_CreateCursor(host, &sent));
    carve(host, 20, 200, 100);
    REFUSED(gougeTerrain_GetDelta(host, sent, bytes, 9, &count), ShortBuffer, "room for 9");
    OK(gougeTerrain_GetDelta(host, sent, bytes, count, &count));
    OK(gougeTerrain_ApplyDelta(guest, bytes, count));
    CHECK(hash_of(guest) == hash_of(host));

    OK(gougeTerrain_Save(host, start, bytes, sizeof bytes, &count));
    OK(gougeTerrain_Restore(host, host));
    OK(gougeTerrain_Restore(host, start));
    CHECK(hash_of(host) == hash_of(start));
    REFUSED(gougeTerrain_Resume(guest, NULL, bytes, count), WrongLevel, "was made for");
    OK(gougeTerrain_Resume(host, start, bytes, count));
    CHECK(hash_of(guest) == hash_of(host));
    gougeDestroyCursor(sent);
    gougeDestroyTerrain(start);
    gougeDestroyTerrain(host);
    gougeDestroyTerrain(guest);
}

void test_terrain(void) {
    carves_match_a_plain_array_and_changes_keep_a_copy();
    layers_and_options_of_edits();
    queries_and_movers();
    outlines_enclose_the_land();
    an_island_comes_loose_and_stamps_back();
    saves_deltas_and_snapshots();
}
