/* The colours that all lanes share, and their margin. */
#pragma once

#define BACKGROUND 0x10141c
#define RULE 0x2b3446
#define DIM 0x8b98b0
#define BRIGHT 0xf0f4fa
#define ALARM 0xff5c6c

#define MARGIN 28
