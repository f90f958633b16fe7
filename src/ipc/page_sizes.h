/* How much the shared page has room for. */
#pragma once

#define PAGE_PATH_MAX 1024
#define PAGE_EXECS 8
#define PAGE_EXEC_PATH_MAX 248
#define PAGE_NAME_MAX 128
#define PAGE_APP_ID_MAX 24
#define PAGE_API_MAX 8
#define PAGE_MESSAGES 32
