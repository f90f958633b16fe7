/* glibc takes the scope of RTLD_NEXT and RTLD_DEFAULT from dlsym's return address, so the hook has
 * to leave by a jump, which C cannot promise. Each entry calls
 *
 *     void *route(struct lookup *arguments, const void *caller)
 *
 * and jumps to the function that it returns, with the arguments as it left them. */

/* One object without this note would turn shadow stacks and branch protection off for the whole process. The
 * entries keep to both: each begins with a landing pad, and leaves the return address as it was. */
#ifdef __aarch64__
#define FEATURE_PROPERTY 0xc0000000 /* GNU_PROPERTY_AARCH64_FEATURE_1_AND */
#define FEATURES 7                  /* BTI, PAC and GCS */
#else
#define FEATURE_PROPERTY 0xc0000002 /* GNU_PROPERTY_X86_FEATURE_1_AND */
#define FEATURES 3                  /* IBT and SHSTK */
#endif

    .section .note.gnu.property, "a"
    .balign __SIZEOF_POINTER__
    .long 4, 2f - 1f, 5 /* the sizes of the name and of the property, and NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
1:  .long FEATURE_PROPERTY, 4, FEATURES
    .balign __SIZEOF_POINTER__
2:

#if defined(__x86_64__)
.macro forward route
    endbr64
    push %rdx
    push %rsi
    push %rdi
    .cfi_adjust_cfa_offset 24
    mov %rsp, %rdi
    mov 24(%rsp), %rsi
    call \route
    pop %rdi
    pop %rsi
    pop %rdx
    .cfi_adjust_cfa_offset -24
    jmp *%rax
.endm
#elif defined(__i386__)
.macro forward route
    endbr32
    lea 4(%esp), %eax
    push %eax /* keeps the stack aligned */
    push 4(%esp)
    push %eax
    .cfi_adjust_cfa_offset 12
    call \route
    add $12, %esp
    .cfi_adjust_cfa_offset -12
    jmp *%eax
.endm
#elif defined(__aarch64__)
.macro forward route
    hint 34 /* bti c */
    stp x29, x30, [sp, -48]!
    .cfi_adjust_cfa_offset 48
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    stp x0, x1, [sp, 16]
    str x2, [sp, 32]
    add x0, sp, 16
    mov x1, x30
    bl \route
    mov x16, x0
    ldp x0, x1, [sp, 16]
    ldr x2, [sp, 32]
    ldp x29, x30, [sp], 48
    .cfi_adjust_cfa_offset -48
    .cfi_restore x29
    .cfi_restore x30
    br x16
.endm
#else
#error "the dlsym hook needs an entry for this architecture"
#endif

.macro entry name, route
    .globl \name
    .type \name, %function
    .hidden \route
    .balign 16
\name:
    .cfi_startproc
    forward \route
    .cfi_endproc
    .size \name, . - \name
.endm

    .text
    entry dlsym, dlsym_route
    entry dlvsym, dlvsym_route
    entry dlsym_before_overlay, dlsym_before_overlay_route
    .hidden dlsym_before_overlay

    .section .note.GNU-stack, "", %progbits
