#include "attempt.h"
static const cby_pack_method first_method = {.packer = &cby_packer_skyline};
size_t cby_pack_size(const cby_pack_config *config, size_t count)
{
    return cby_pack_with_size(&first_method, config, count);
}

cby_status cby_pack(cby_pack_item *items, size_t count, const cby_pack_config *config, void *arena,
                    size_t size, cby_pack_result *result)
{
    return cby_pack_with(items, count, &first_method, config, arena, size, result);
}
