#include "cli/util/json.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "cli/util/memory.h"
#include "cli/util/utf8.h"

static void *allocate_bytes(size_t size)
{
    return allocate(NULL, size, 1);
}

cJSON *json_begin(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_bytes, free});
    return cJSON_CreateObject();
}

void json_number(cJSON *object, const char *key, double value, double scale)
{
    cJSON_AddNumberToObject(object, key, round(value * scale) / scale);
}

cJSON *json_text(const char *text)
{
    g_autofree char *clean = text ? utf8_for_json(text) : NULL;
    return clean ? cJSON_CreateString(clean) : cJSON_CreateNull();
}

void json_string(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, json_text(text));
}

cJSON *json_append(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_print(cJSON *root, FILE *out)
{
    g_autofree char *text = cJSON_PrintUnformatted(root);
    fprintf(out, "%s\n", text);
    cJSON_Delete(root);
}
