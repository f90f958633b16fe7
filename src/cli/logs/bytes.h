/* Eight characters at a time, in a word whose lowest byte is the first. */
#ifndef TICKWARP_CLI_LOGS_BYTES_H
#define TICKWARP_CLI_LOGS_BYTES_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

static inline uint64_t bytes_load(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof(word));
    return le64toh(word);
}

/* The top bit of each byte that is `wanted`. */
static inline uint64_t bytes_equal(uint64_t word, char wanted)
{
    uint64_t differs = word ^ EACH_BYTE * (unsigned char)wanted;
    uint64_t low_bits = EACH_BYTE * 0x7f;
    return ~(((differs & low_bits) + low_bits) | differs | low_bits);
}

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') <= 9;
}

#endif
