// The work of `gouge_twin`, through the C library, with the same arguments and output: `bench LEVEL WORK...`.

#include "check.h"

#include <inttypes.h>
#include <time.h>

enum { REPETITIONS = 5, MOST_PLACES = 10000 };

static int32_t places[MOST_PLACES][2];

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static size_t read_places(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    const size_t count = fread(places, sizeof *places, MOST_PLACES, file);
    CHECK(fclose(file) == 0 && count > 1);
    return count;
}

static double carves(gougeTerrain *terrain, int32_t radius, size_t count) {
    gougeBrush *brush = NULL;
    gougeReport report;
    OK(gougeCreateCircleBrush(radius, &brush));
    OK(gougeTerrain_Carve(terrain, brush, places[0][0], places[0][1], &report));
    const double start = nanoseconds();
    for (size_t i = 0; i < count; i++) {
        OK(gougeTerrain_Carve(terrain, brush, places[i][0], places[i][1], &report));
    }
    const double time = nanoseconds() - start;
    gougeDestroyBrush(brush);
    return time / (double)count;
}

static double rays(const gougeTerrain *terrain, size_t count) {
    gougeHit hit;
    const double start = nanoseconds();
    for (size_t i = 0; i + 1 < count; i++) {
        const gougeVec2 from = vec2((float)places[i][0], (float)places[i][1]);
        const gougeVec2 way = vec2((float)places[i + 1][0] - from.x, (float)places[i + 1][1] - from.y);
        OK(gougeTerrain_CastRay(terrain, NULL, from, way, 1e4F, &hit));
    }
    return (nanoseconds() - start) / (double)(count - 1);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    CHECK(argc >= 4);
    double times[REPETITIONS];
    uint64_t hash = 0;
    for (int i = 0; i < REPETITIONS; i++) {
        gougeTerrain *terrain = NULL;
        OK(gougeOpenTerrain(argv[1], NULL, &terrain));
        const size_t count = read_places(argv[argc - 1]);
        times[i] = strcmp(argv[2], "rays") == 0 ? rays(terrain, count) : carves(terrain, (int32_t)strtol(argv[3], NULL, 10), count);
        hash = hash_of(terrain);
        gougeDestroyTerrain(terrain);
    }
    qsort(times, REPETITIONS, sizeof *times, ascending);
    printf("%f %016" PRIx64 "\n", times[REPETITIONS / 2], hash);
    return EXIT_SUCCESS;
}
