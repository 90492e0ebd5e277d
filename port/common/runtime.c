/* What runs before main, and the four functions that a freestanding compiler may call. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;

extern uint8_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[];

int main(void);
void start_c(void);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
int memcmp(const void *a, const void *b, size_t size);

void start_c(void)
{
    memcpy(data_begin, data_image, (uintptr_t)data_end - (uintptr_t)data_begin);
    memset(bss_begin, 0, (uintptr_t)bss_end - (uintptr_t)bss_begin);
    main();
}

void *memcpy(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

void *memmove(void *to, const void *from, size_t size)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    if ((uintptr_t)to - (uintptr_t)from < size) {
        while (size-- > 0) {
            out[size] = in[size];
        }
        return to;
    }
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
        for (; size >= sizeof(word);
             size -= sizeof(word), out += sizeof(word), in += sizeof(word)) {
            *(word *)out = *(const word *)in;
        }
    }
    while (size-- > 0) {
        *out++ = *in++;
    }
    return to;
}

void *memset(void *to, int value, size_t size)
{
    uint8_t *out = to;
    if ((uintptr_t)to % sizeof(word) == 0) {
        for (; size >= sizeof(word); size -= sizeof(word), out += sizeof(word)) {
            *(word *)out = (uint8_t)value * UINT32_C(0x01010101);
        }
    }
    while (size-- > 0) {
        *out++ = (uint8_t)value;
    }
    return to;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a;
    const uint8_t *right = b;
    for (size_t i = 0; i < size; i++) {
        if (left[i] != right[i]) {
            return left[i] - right[i];
        }
    }
    return 0;
}
