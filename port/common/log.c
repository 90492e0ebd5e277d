#include "runtime.h"

static volatile char log_text[512];
static size_t log_length;

static void log_character(char character)
{
    if (log_length < sizeof log_text) {
        log_text[log_length++] = character;
    }
}

void log_value(const char *name, uint32_t value)
{
    log_character('@');
    while (*name != '\0') {
        log_character(*name++);
    }
    log_character('=');
    for (int shift = 28; shift >= 0; shift -= 4) {
        log_character("0123456789ABCDEF"[value >> shift & 15]);
    }
}

void log_cache(const cby_cache *cache)
{
    cby_cache_stats stats;
    MUST(cby_cache_check(cache));
    MUST(cby_cache_get_stats(cache, &stats));
    log_value("hits", stats.hits);
    log_value("misses", stats.misses);
    log_value("evictions", stats.evictions);
}

cby_status must_succeed(cby_status status, uint32_t line)
{
    if (status < CBY_OK) {
        log_value("failed at line", line);
        log_value(cby_status_text(status), (uint32_t)-status);
        for (;;) {
        }
    }
    return status;
}
