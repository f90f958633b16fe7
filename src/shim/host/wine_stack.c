#include "shim/host/wine_stack.h"

#include <stdint.h>
#include <string.h>

#include "base/units.h"

THREAD_LOCAL const void *wine_thread_block;

#if defined(__x86_64__) || defined(__i386__)

/* On a system call, Wine saves the registers in a `struct syscall_frame`, and runs on the stack
 * just below it. The block points to the frame from one of two places: the first up to Wine 10.0,
 * and the second in later versions. */
#ifdef __x86_64__
static const size_t frame_offsets[] = {0x328, 0x378};
#define FRAME_STACK_POINTER 0x88
#else
static const size_t frame_offsets[] = {0x1f8, 0x218};
#define FRAME_STACK_POINTER 0x0c
#endif
#define FRAME_ALIGNMENT 64
#define CALL_DEPTH_MAX 0x10000

/* Every block starts with an NT_TIB, whose second and third words are the ends of the stack. */
static const void *if_on_stack(uintptr_t pointer, uintptr_t base, uintptr_t limit)
{
    return pointer >= limit && pointer < base ? (const void *)pointer : NULL;
}

static uintptr_t word_at(uintptr_t address)
{
    uintptr_t word;
    memcpy(&word, (const void *)address, sizeof(word));
    return word;
}

#ifdef __x86_64__
/* A 32-bit program in a 64-bit process (WoW64) has a second block and a second stack. Its registers
 * are saved above the 64-bit stack, as a WOW64_CPURESERVED and an I386_CONTEXT. */
#define BLOCK_WOW64_OFFSET 0x180c
#define BLOCK_WOW64_REGISTERS 0x1488
#define WOW64_MACHINE_I386 0x14c
#define WOW64_STACK_POINTER (4 + 0xc4)

static uint32_t half_at(uintptr_t address)
{
    uint32_t half;
    memcpy(&half, (const void *)address, sizeof(half));
    return half;
}

static const void *program_stack_pointer(uintptr_t block, const void *pointer)
{
    int32_t offset = (int32_t)half_at(block + BLOCK_WOW64_OFFSET);
    if (offset == 0)
        return pointer;
    uintptr_t registers = word_at(block + BLOCK_WOW64_REGISTERS);
    if (registers != word_at(block + 8) || half_at(registers) >> 16 != WOW64_MACHINE_I386)
        return NULL;
    uintptr_t block32 = block + (uintptr_t)offset;
    return if_on_stack(half_at(registers + WOW64_STACK_POINTER), half_at(block32 + 4),
                       half_at(block32 + 8));
}
#else
static const void *program_stack_pointer(uintptr_t block, const void *pointer)
{
    return pointer;
}
#endif

const void *wine_stack_find(const void *block, const void *here)
{
    uintptr_t start = (uintptr_t)block;
    for (size_t i = 0; i < COUNT_OF(frame_offsets); i++) {
        uintptr_t frame = word_at(start + frame_offsets[i]);
        if (frame % FRAME_ALIGNMENT != 0 || frame - (uintptr_t)here > CALL_DEPTH_MAX)
            continue;
        const void *pointer =
            if_on_stack(word_at(frame + FRAME_STACK_POINTER), word_at(start + sizeof(void *)),
                        word_at(start + 2 * sizeof(void *)));
        return pointer ? program_stack_pointer(start, pointer) : NULL;
    }
    return NULL;
}

#else

/* On other processors a game runs in an emulator, whose stack is not the game's. */
const void *wine_stack_find(const void *block, const void *here)
{
    return NULL;
}

#endif
