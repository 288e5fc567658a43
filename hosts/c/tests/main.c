#include "check.h"

#include <inttypes.h>

void check_pinned(const char *name, uint64_t hash) {
    char pinned[1024] = {0};
    char line[64];
    FILE *file = fopen("pinned.txt", "r");
    CHECK(file != NULL && fread(pinned, 1, sizeof pinned - 1, file) > 0 && fclose(file) == 0);
    (void)snprintf(line, sizeof line, "\n%s %016" PRIx64 "\n", name, hash);
    require(strstr(pinned, line) != NULL, line, __FILE__, __LINE__);
}

int main(void) {
    test_terrain();
    test_living();
    test_ground();
    test_refusals();
    printf("Gouge %s passes its C tests.\n", gougeGetVersion());
    return EXIT_SUCCESS;
}
