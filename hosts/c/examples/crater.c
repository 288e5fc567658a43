#include <gouge.h>
#include <stdio.h>

int main(void) {
    gougeTerrainDef def = gougeDefaultTerrainDef();
    def.width = 640;
    def.height = 480;
    def.solid = (gougeColour){120, 80, 40, 255};

    gougeTerrain *terrain = NULL;
    gougeBrush *crater = NULL;
    gougeReport blast;
    // Every status but gougeStatus_Ok is true.
    if (gougeCreateTerrain(&def, &terrain) || gougeCreateCircleBrush(32, &crater) ||
        gougeTerrain_Carve(terrain, crater, 320, 240, &blast)) {
        printf("%s\n", gougeGetMessage());
    } else {
        printf("the blast removed %d pixels\n", blast.removed);
    }
    gougeDestroyBrush(crater);
    gougeDestroyTerrain(terrain);
    return 0;
}
