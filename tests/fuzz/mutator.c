/* Stands in for libFuzzer in the tests: the same seeded changes of the given files at every run.
 * Usage: mutator ROUNDS FILE... */
#include <string.h>

#include "fuzz.h"

#define SIZE_MAX_BYTES 4096

static uint64_t seed = 1;

static size_t below(size_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(seed >> 33) % limit;
}

/* Replaces a few bytes by a telling one, or by some from elsewhere in the text. */
static size_t mutate(uint8_t *text, size_t size)
{
    static const char telling[] = "\n\r\t ,;.\"'=:#[]-+/0019e\xff\xc2\xa0";
    uint8_t piece[24] = {(uint8_t)telling[below(sizeof(telling))]};
    size_t added = below(2);
    if (below(3) == 0) {
        size_t from = below(size + 1);
        added = below(sizeof(piece)) % (size - from + 1);
        memcpy(piece, text + from, added);
    }
    size_t at = below(size + 1);
    size_t removed = (below(50) ? below(4) : size) % (size - at + 1);
    if (size - removed + added > SIZE_MAX_BYTES)
        return size;
    memmove(text + at + added, text + at + removed, size - at - removed);
    memcpy(text + at, piece, added);
    return size - removed + added;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    for (char **path = argv + 2; *path; path++) {
        uint8_t original[SIZE_MAX_BYTES];
        FILE *file = fopen(*path, "rb");
        REQUIRE(file);
        size_t original_size = fread(original, 1, sizeof(original), file);
        fclose(file);
        for (long round = strtol(argv[1], NULL, 10); round > 0; round--) {
            uint8_t text[SIZE_MAX_BYTES];
            size_t size = original_size;
            memcpy(text, original, size);
            for (size_t changes = below(12); changes > 0; changes--)
                size = mutate(text, size);
            LLVMFuzzerTestOneInput(text, size);
        }
    }
    return 0;
}
