TEXEL_BUILD := $(BUILD)/texel
TEXEL_CFLAGS := -std=c99 -D_XOPEN_SOURCE=700 -Wall -Wextra -Iinclude -Itests/support
TEXEL_SOURCES := $(wildcard src/texel/*.c)

$(TEXEL_BUILD)/bench_texel: tests/bench/texel/bench_texel.c $(BUILD)/libcubby.a
	@mkdir -p $(@D)
	$(CC) $(TEXEL_CFLAGS) -O2 $^ -lpng -Wl,-z,now -o $@

.PHONY: bench-texel
bench-texel: $(TEXEL_BUILD)/bench_texel ## instructions and cache misses of dilation and blits
	@tests/bench/texel/measure $<
bench: bench-texel
