/* Packing by one named method. */
#include "page_search.h"

static bool is_known_method(const cby_pack_method *method)
{
    return method != NULL && method->packer != NULL && method->order <= CBY_ORDER_BEST_FIT &&
           method->turn <= CBY_TURN_LANDSCAPE && method->fit <= CBY_FIT_WORST_AREA &&
           method->cut <= CBY_CUT_VERTICAL;
}

size_t cby_pack_with_size(const cby_pack_method *method, const cby_pack_config *config,
                          size_t count)
{
    if (!is_known_method(method) || config == NULL) {
        return 0;
    }
    const cby_packer *packer = method->packer;
    const uint32_t each = config->rotate ? packer->bytes_per_rotated_item : packer->bytes_per_item;
    return cby__job_size(config, count, packer->fixed_bytes + each * (uint32_t)count);
}

cby_status cby_pack_with(cby_pack_item *items, size_t count, const cby_pack_method *method,
                         const cby_pack_config *config, void *arena, size_t size,
                         cby_pack_result *result)
{
    pack_job job;
    cby_status status = check_pack_call(items, count, arena, size,
                                        cby_pack_with_size(method, config, count), result);
    if (status == CBY_OK) {
        status = cby__job_open(&job, items, (uint16_t)count, config, arena);
    }
    if (status != CBY_OK) {
        return status;
    }
    cby__job_prepare(&job, method, config->rotate);
    if (method->packer->accepts != NULL && !method->packer->accepts(&job)) {
        return CBY_ERR_ARGUMENT;
    }
    cby__lay_out(&job);
    return cby__job_close(&job, result);
}
