#include "base/objects.h"

#include <string.h>
#include <sys/auxv.h>

#include "base/text.h"

#define VERSION_HIDDEN 0x8000

/* The loader relocates these addresses in place, except where the dynamic section is read-only. */
static const void *dynamic_address(const struct object *object, const ElfW(Dyn) * entry)
{
    uintptr_t address = entry->d_un.d_ptr;
    return (const void *)(address < object->base ? address + object->base : address);
}

static const ElfW(Dyn) * dynamic_entry(const struct object *object, int tag)
{
    for (const ElfW(Dyn) *entry = object->dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag)
            return entry;
    }
    return NULL;
}

const void *object_table(const struct object *object, int tag)
{
    const ElfW(Dyn) *entry = dynamic_entry(object, tag);
    return entry ? dynamic_address(object, entry) : NULL;
}

size_t object_number(const struct object *object, int tag)
{
    const ElfW(Dyn) *entry = dynamic_entry(object, tag);
    return entry ? entry->d_un.d_val : 0;
}

static void read_dynamic(struct object *object)
{
    const ElfW(Dyn) *soname = NULL;
    object->symbols = NULL;
    object->strings = NULL;
    object->versions = NULL;
    object->gnu_hash = object->sysv_hash = NULL;
    for (const ElfW(Dyn) *entry = object->dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_SYMTAB)
            object->symbols = dynamic_address(object, entry);
        else if (entry->d_tag == DT_STRTAB)
            object->strings = dynamic_address(object, entry);
        else if (entry->d_tag == DT_VERSYM)
            object->versions = dynamic_address(object, entry);
        else if (entry->d_tag == DT_GNU_HASH)
            object->gnu_hash = dynamic_address(object, entry);
        else if (entry->d_tag == DT_HASH)
            object->sysv_hash = dynamic_address(object, entry);
        else if (entry->d_tag == DT_SONAME)
            soname = entry;
    }
    object->name = soname && object->strings ? object->strings + soname->d_un.d_val : NULL;
}

struct walk {
    bool (*visit)(const struct object *object, void *data);
    void *data;
    int index;
};

static int walk_step(struct dl_phdr_info *info, size_t size, void *data)
{
    struct walk *walk = data;
    struct object object = {
        .index = walk->index++,
        .path = info->dlpi_name,
        .base = info->dlpi_addr,
        .start = UINTPTR_MAX,
        .data_start = UINTPTR_MAX,
    };
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &info->dlpi_phdr[i];
        uintptr_t start = object.base + header->p_vaddr;
        if (header->p_type == PT_DYNAMIC)
            object.dynamic = (const void *)start;
        if (header->p_type == PT_GNU_RELRO) {
            object.relro_start = start;
            object.relro_end = start + header->p_memsz;
        }
        if (header->p_type == PT_LOAD && (header->p_flags & PF_W) && start < object.data_start)
            object.data_start = start;
        if (header->p_type == PT_LOAD && start < object.start)
            object.start = start;
        if (header->p_type == PT_LOAD && start + header->p_memsz > object.end)
            object.end = start + header->p_memsz;
    }
    read_dynamic(&object);
    if (!object.name)
        object.name = text_basename(object.path);
    return walk->visit(&object, walk->data);
}

bool objects_each(bool (*visit)(const struct object *object, void *data), void *data)
{
    return dl_iterate_phdr(walk_step, &(struct walk){visit, data, 0});
}

static int copy_first(struct dl_phdr_info *info, size_t size, void *copy)
{
    *(struct dl_phdr_info *)copy = *info;
    return 1;
}

static struct dl_phdr_info loader_counts(void)
{
    struct dl_phdr_info info = {0};
    dl_iterate_phdr(copy_first, &info);
    return info;
}

unsigned objects_generation(void)
{
    return (unsigned)loader_counts().dlpi_subs;
}

unsigned objects_loads(void)
{
    return (unsigned)loader_counts().dlpi_adds;
}

struct search {
    const void *key;
    struct object *found;
};

static bool match_address(const struct object *object, void *data)
{
    const struct search *search = data;
    if (!object_holds(object, search->key))
        return false;
    *search->found = *object;
    return true;
}

bool object_at(const void *address, struct object *out)
{
    return objects_each(match_address, &(struct search){address, out});
}

static bool match_dependent(const struct object *object, void *data)
{
    const struct search *search = data;
    const struct object *needed = search->key;
    if (object->index >= needed->index)
        return false;
    for (const ElfW(Dyn) *entry = object->dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED &&
            strcmp(text_basename(object->strings + entry->d_un.d_val), needed->name) == 0) {
            *search->found = *object;
            return true;
        }
    }
    return false;
}

struct object object_root(struct object object)
{
    struct object parent;
    while (objects_each(match_dependent, &(struct search){&object, &parent}))
        object = parent;
    return object;
}

bool symbol_names_equal(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

enum sought {
    FUNCTION,
    OLD_FUNCTION,
    VARIABLE
};

static void *symbol_if(const struct object *object, uint32_t index, const char *name,
                       enum sought sought)
{
    const ElfW(Sym) *symbol = &object->symbols[index];
    bool hidden = object->versions && (object->versions[index] & VERSION_HIDDEN);
    if (symbol->st_shndx == SHN_UNDEF || hidden != (sought == OLD_FUNCTION) ||
        (ELF32_ST_TYPE(symbol->st_info) == STT_OBJECT) != (sought == VARIABLE) ||
        !symbol_names_equal(object->strings + symbol->st_name, name))
        return NULL;
    void *address = (void *)(object->base + symbol->st_value);
    if (ELF32_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        return ((void *(*)(unsigned long))address)(getauxval(AT_HWCAP));
    return address;
}

static void *find_by_gnu_hash(const struct object *object, const char *name, enum sought sought)
{
    const uint32_t *header = object->gnu_hash;
    uint32_t bucket_count = header[0];
    uint32_t first_symbol = header[1];
    const uint32_t *buckets = (const uint32_t *)((const uintptr_t *)(header + 4) + header[2]);
    const uint32_t *chain = buckets + bucket_count;
    uint32_t hash = 5381;
    for (const char *c = name; *c; c++)
        hash = hash * 33 + (unsigned char)*c;
    uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0;
    if (index == 0 || index < first_symbol)
        return NULL;
    for (;; index++) {
        uint32_t link = chain[index - first_symbol];
        void *address = (link | 1) == (hash | 1) ? symbol_if(object, index, name, sought) : NULL;
        if (address || (link & 1))
            return address;
    }
}

static void *find_by_sysv_hash(const struct object *object, const char *name, enum sought sought)
{
    uint32_t hash = 0;
    for (const char *c = name; *c; c++) {
        hash = (hash << 4) + (unsigned char)*c;
        hash = (hash ^ ((hash >> 24) & 0xf0)) & 0x0fffffff;
    }
    uint32_t bucket_count = object->sysv_hash[0];
    const uint32_t *buckets = object->sysv_hash + 2;
    void *address = NULL;
    for (uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0; index && !address;
         index = buckets[bucket_count + index])
        address = symbol_if(object, index, name, sought);
    return address;
}

static void *find_symbol(const struct object *object, const char *name, enum sought sought)
{
    if (!object->symbols || !object->strings)
        return NULL;
    if (object->gnu_hash)
        return find_by_gnu_hash(object, name, sought);
    return object->sysv_hash ? find_by_sysv_hash(object, name, sought) : NULL;
}

void *object_symbol(const struct object *object, const char *name)
{
    return find_symbol(object, name, FUNCTION);
}

void *object_old_symbol(const struct object *object, const char *name)
{
    return find_symbol(object, name, OLD_FUNCTION);
}

bool object_has_variable(const struct object *object, const char *name)
{
    return find_symbol(object, name, VARIABLE);
}

void *objects_find_early(const char *name)
{
    const struct link_map *map = _r_debug.r_map;
    while (map && map->l_ld != _DYNAMIC)
        map = map->l_next;
    void *address = NULL;
    while (!address && map && (map = map->l_next)) {
        /* An initializer for the whole struct could become a call to memset. */
        struct object object;
        object.base = map->l_addr;
        object.dynamic = map->l_ld;
        read_dynamic(&object);
        address = object_symbol(&object, name);
    }
    return address;
}

struct census {
    const char *name;
    int after;
    struct definition result;
};

static bool count_definition(const struct object *object, void *data)
{
    struct census *census = data;
    void *address = object->index > census->after ? object_symbol(object, census->name) : NULL;
    if (address && census->result.count++ == 0)
        census->result.address = address;
    return false;
}

struct definition objects_find(const char *name, int after)
{
    struct census census = {.name = name, .after = after};
    objects_each(count_definition, &census);
    return census.result;
}
