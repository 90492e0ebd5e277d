#include "cubby/types.h"

const char *cby_status_text(cby_status status)
{
    static const char *const texts[] = {
        [0] = "new",
        [CBY_NEW - CBY_OK] = "ok",
        [CBY_NEW - CBY_ERR_TOO_LARGE] = "too large ever to fit",
        [CBY_NEW - CBY_ERR_FULL] = "out of area",
        [CBY_NEW - CBY_ERR_FRAGMENTED] = "free area is fragmented",
        [CBY_NEW - CBY_ERR_RECORDS] = "out of records",
        [CBY_NEW - CBY_ERR_BUSY] = "in use",
        [CBY_NEW - CBY_ERR_BUDGET] = "the call's budget is spent",
        [CBY_NEW - CBY_ERR_ARGUMENT] = "bad argument",
        [CBY_NEW - CBY_ERR_ARENA] = "arena or buffer too small",
        [CBY_NEW - CBY_ERR_STALE] = "stale handle",
        [CBY_NEW - CBY_ERR_NOT_FOUND] = "not found",
        [CBY_NEW - CBY_ERR_RANGE] = "result out of range",
        [CBY_NEW - CBY_ERR_FORMAT] = "unsupported texel format or layout",
        [CBY_NEW - CBY_ERR_CORRUPT] = "damaged data",
        [CBY_NEW - CBY_ERR_TRUNCATED] = "truncated data",
        [CBY_NEW - CBY_ERR_VERSION] = "data from a newer release",
    };
    if (status > CBY_NEW || status < CBY_ERR_VERSION) {
        return "unknown status";
    }
    return texts[CBY_NEW - status];
}
