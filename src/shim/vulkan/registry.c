#include "shim/vulkan/registry.h"

#include <stdlib.h>
#include <string.h>

#define CLAIMED UINT64_MAX

void *registry_claim(struct registry *registry, size_t size)
{
    for (struct record *record = registry->newest; record; record = record->older) {
        if (atomic_compare_exchange_strong(&record->key, &(uint64_t){0}, CLAIMED)) {
            memset(record + 1, 0, size - sizeof(*record));
            return record;
        }
    }
    struct record *record = calloc(1, size);
    if (!record)
        return NULL;
    record->key = CLAIMED;
    record->older = registry->newest;
    while (!atomic_compare_exchange_weak(&registry->newest, &record->older, record))
        continue;
    return record;
}

void *registry_find(const struct registry *registry, uint64_t key)
{
    struct record *record = key ? registry->newest : NULL;
    while (record && record->key != key)
        record = record->older;
    return record;
}

void registry_free(struct registry *registry)
{
    for (struct record *record = registry->newest, *older; record; record = older) {
        older = record->older;
        free(record);
    }
    registry->newest = NULL;
}
