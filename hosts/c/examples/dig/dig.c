// Dig with the left button, pour sand with the right, and water with the middle: `dig [LEVEL]`.

#include <SDL.h>
#include <gouge.h>
#include <stdio.h>
#include <stdlib.h>

// No changed rectangle is wider or taller than a tile.
enum { TILE = 64, STEPS_A_SECOND = 60 };

static void check(gougeStatus status) {
    if (status != gougeStatus_Ok) {
        (void)fprintf(stderr, "dig: %s\n", gougeGetMessage());
        exit(EXIT_FAILURE);
    }
}

static gougeTerrain *make_hills(void) {
    gougeTerrainDef def = gougeDefaultTerrainDef();
    def.width = 800;
    def.height = 600;
    gougeTerrain *terrain = NULL;
    check(gougeCreateTerrain(&def, &terrain));

    gougeBrush *hill = NULL;
    check(gougeCreateCircleBrush(300, &hill));
    gougeEditDef fill = gougeDefaultEditDef();
    fill.kind = gougeEditKind_Fill;
    fill.colour = (gougeColour){120, 80, 40, 255};
    for (int x = 0; x <= def.width; x += 400) {
        check(gougeTerrain_Edit(terrain, hill, x, 560, &fill, NULL));
    }
    gougeDestroyBrush(hill);
    return terrain;
}

// Uploads only what has changed since the last frame. `rects` has room for every tile of the level.
static void upload(const gougeTerrain *terrain, gougeCursor *cursor, gougeRect *rects, size_t tiles, SDL_Texture *texture) {
    static uint8_t rgba[4 * TILE * TILE];
    size_t count = 0;
    bool is_whole = false;
    check(gougeTerrain_GetChanges(terrain, cursor, rects, tiles, &count, &is_whole));
    for (size_t i = 0; i < count; i++) {
        const SDL_Rect place = {rects[i].x, rects[i].y, rects[i].width, rects[i].height};
        check(gougeTerrain_ReadRgba(terrain, rects[i], rgba, sizeof rgba));
        SDL_UpdateTexture(texture, &place, rgba, 4 * place.w);
    }
}

static void use_mouse(gougeTerrain *terrain, const gougeBrush *brush) {
    int x = 0;
    int y = 0;
    const Uint32 buttons = SDL_GetMouseState(&x, &y);
    if (buttons & SDL_BUTTON_LMASK) {
        check(gougeTerrain_Carve(terrain, brush, x, y, NULL));
    } else if (buttons != 0) {
        const uint8_t poured = buttons & SDL_BUTTON_RMASK ? gougeMaterial_Sand : gougeMaterial_Water;
        check(gougeTerrain_Pour(terrain, brush, x, y, poured, NULL));
    }
}

int main(int argc, char **argv) {
    gougeTerrain *terrain = NULL;
    if (argc > 1) {
        check(gougeOpenTerrain(argv[1], NULL, &terrain));
    } else {
        terrain = make_hills();
    }
    gougeRect level;
    gougeBrush *brush = NULL;
    gougeCursor *cursor = NULL;
    check(gougeTerrain_GetBounds(terrain, &level));
    check(gougeTerrain_SetEdges(terrain, gougeSide_All));
    check(gougeTerrain_AddPresets(terrain));
    check(gougeCreateCircleBrush(16, &brush));
    check(gougeCreateCursor(&cursor));

    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(level.width, level.height, 0, &window, &renderer) != 0) {
        (void)fprintf(stderr, "dig: %s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    SDL_SetWindowTitle(window, "Gouge: dig");
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, level.width, level.height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    // The first changes leave out what is empty, so the texture must start clear.
    void *zeros = SDL_calloc(level.height, 4 * (size_t)level.width);
    SDL_UpdateTexture(texture, NULL, zeros, 4 * level.width);
    SDL_free(zeros);
    const size_t tiles = (size_t)(level.width / TILE + 1) * (size_t)(level.height / TILE + 1);
    gougeRect *rects = SDL_calloc(tiles, sizeof *rects);

    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        use_mouse(terrain, brush);
        check(gougeTerrain_Step(terrain, NULL, NULL));
        upload(terrain, cursor, rects, tiles, texture);

        SDL_SetRenderDrawColor(renderer, 135, 206, 235, 255);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        SDL_Delay(1000 / STEPS_A_SECOND);
    }

    SDL_free(rects);
    SDL_Quit();
    gougeDestroyCursor(cursor);
    gougeDestroyBrush(brush);
    gougeDestroyTerrain(terrain);
    return EXIT_SUCCESS;
}
