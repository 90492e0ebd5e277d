/* Carrying out compaction's moves on an atlas's texels. */
#include "cubby/compact.h"
#include "cubby/mip.h"

#include "atlas_state.h"

cby_status cby_atlas_compact(cby_atlas *atlas, const cby_compact_config *config, cby_move *out)
{
    cby_status status = cby__atlas_enter(atlas);
    if (status == CBY_OK) {
        status = cby_cache_compact(atlas->cache, config, out);
    }
    if (status != CBY_NEW || atlas->surfaces == NULL) {
        return status;
    }
    const cby_surface *const from = surfaces_of_page(atlas, out->from_page);
    const cby_surface *const to = surfaces_of_page(atlas, out->region.page);
    for (uint8_t level = 0; level <= atlas->levels; level++) {
        const cby_rect place = cby_mip_rect(out->to, level);
        const cby_image source = cby_surface_image(&from[level]);
        (void)cby_copy(&to[level], place.x, place.y, &source, cby_mip_rect(out->from, level));
    }
    cby__atlas_queue(atlas, CBY_INDEX(out->region.handle));
    return CBY_NEW;
}
