/* Power-of-two squares, largest first, along a Z-order curve. The area used so far is always a
 * multiple of the next square's, so the curve leaves no holes. */
#include "job.h"

/* Deals the bits of `distance` to x and y in turn, for as long as each side has use for them. */
static pack_place along_z_curve(const pack_sheet *sheet, uint32_t distance)
{
    pack_place place = {.page = sheet->page, .placed = 1};
    for (uint32_t bit = 1; distance != 0; bit <<= 1) {
        if (bit < sheet->width) {
            place.x |= (uint16_t)((distance & 1) * bit);
            distance >>= 1;
        }
        if (bit < sheet->height) {
            place.y |= (uint16_t)((distance & 1) * bit);
            distance >>= 1;
        }
    }
    return place;
}

static void fill_with_squares(pack_sheet *sheet)
{
    const uint32_t room = (uint32_t)sheet->width * sheet->height;
    uint32_t used = 0;
    for (size_t i = 0; i < sheet->queue.count && used < room; i++) {
        const uint16_t item = sheet->queue.items[i];
        sheet->places[item] = along_z_curve(sheet, used);
        used += shape_area(sheet->pieces[item].shapes[0]);
    }
}

static bool is_power_of_two_side(const pack_side *side)
{
    return side->given && is_power_of_two_or_zero(side->limit);
}

static bool accepts_squares(const pack_job *job)
{
    if (!is_power_of_two_side(&job->across) || !is_power_of_two_side(&job->down) ||
        job->config->stable || job->sheet.method->order >= CBY_ORDER_AS_GIVEN) {
        return false;
    }
    for (size_t i = 0; i < job->queue.count; i++) {
        const pack_shape shape = job->pieces[job->queue.items[i]].shapes[0];
        if (shape.w == 0 || shape.w != shape.h || !is_power_of_two_or_zero(shape.w)) {
            return false;
        }
    }
    return true;
}

const cby_packer cby_packer_squares = {.fill = fill_with_squares, .accepts = accepts_squares};
