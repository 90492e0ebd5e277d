/* Sizing and checking an atlas's config, and laying the atlas out. */
#include "../core/arena.h"
#include "atlas_state.h"

#define ATLAS_FIXED_SIZE (CBY_ATLAS_SIZE(0) - CBY_CACHE_SIZE(0))

STATIC_CHECK(atlas_fits_its_size, ATLAS_FIXED_SIZE >= ARENA_SLACK + sizeof(cby_atlas));

static cby_cache_config cache_config_of(const cby_atlas_config *config)
{
    cby_cache_config cache = {
        .pool = config->pool,
        .frames_in_flight = config->frames_in_flight,
        .strict_lru = config->strict_lru,
        .max_evictions = config->max_evictions,
        .on_evict = config->on_evict,
        .user = config->user,
    };
    if (config->surfaces != NULL && cache.pool.width == 0 && cache.pool.height == 0) {
        cache.pool.width = config->surfaces->width;
        cache.pool.height = config->surfaces->height;
    }
    return cache;
}

size_t cby_atlas_size(const cby_atlas_config *config)
{
    if (config == NULL || (config->surfaces == NULL) == (config->staging == NULL) ||
        config->halvings > CBY_MAX_HALVINGS) {
        return 0;
    }
    const cby_cache_config cache = cache_config_of(config);
    const size_t cache_size = cby_cache_size(&cache);
    const uint32_t queue_size = item_count_for(&cache.pool) * (uint32_t)sizeof(uint16_t);
    return cache_size == 0 ? 0 : arena_size((uint32_t)(cache_size + ATLAS_FIXED_SIZE + queue_size));
}

static cby_status plan_atlas(const cby_atlas_config *config, const cby_pool_config *pool,
                             cby_atlas *plan)
{
    *plan = (cby_atlas){
        .surfaces = config->surfaces,
        .staging = config->staging,
        .staging_size = config->staging_size,
        .staging_format = config->staging_format,
        .staging_layout = config->staging_layout,
        .blit = {.gutter = pool->gutter,
                 .gutter_kind = config->gutter_kind,
                 .premultiply = config->premultiply,
                 .premultiplied = config->premultiplied,
                 .halvings = config->halvings},
        .uv = config->uv,
        .first_queued = NO_ITEM,
    };
    return cby__atlas_adopt_page_size(plan, pool);
}

cby_status cby_atlas_init(cby_atlas **atlas, void *arena, size_t size,
                          const cby_atlas_config *config)
{
    cby_status status = arena_check(arena, size, atlas == NULL ? 0 : cby_atlas_size(config));
    if (status != CBY_OK) {
        return status;
    }
    const cby_cache_config cache = cache_config_of(config);
    cby_atlas plan;
    status = plan_atlas(config, &cache.pool, &plan);
    if (status != CBY_OK) {
        return status;
    }
    cby_atlas *const made = arena_start(arena);
    const uint16_t capacity = (uint16_t)item_count_for(&cache.pool);
    *made = plan;
    for (uint16_t index = 0; index < capacity; index++) {
        made->next_queued[index] = NOT_QUEUED;
    }
    (void)cby_cache_init(&made->cache, &made->next_queued[capacity], SIZE_MAX, &cache);
    made->pool = made->cache->pool;
    *atlas = made;
    return CBY_OK;
}

cby_cache *cby_atlas_cache(cby_atlas *atlas)
{
    return atlas != NULL ? atlas->cache : NULL;
}
