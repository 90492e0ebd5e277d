/* Copying whole blocks, to or from a layout other than linear. */
#include "blocks.h"
#include "bytes.h"

/* One end of a copy of whole blocks, in bytes. */
typedef struct {
    size_t start, across, down, row;
} block_walk;

/* Sees `plane` from (x, y) on as blocks shaped like those of `model`, if it can be seen so. */
static bool walk_blocks(const texel_plane *plane, const texel_plane *model, unsigned x, unsigned y,
                        block_walk *walk)
{
    const size_t block_row = (size_t)(block_width(model) * model->bits / 8);
    if (plane->layout == NULL) {
        const size_t stride = (size_t)plane->stride;
        *walk = (block_walk){linear_offset(plane, x, y), block_row, stride << model->block_h_log2,
                             stride};
        return has_plain_rows(model) && x * plane->bits % 8 == 0;
    }
    *walk = (block_walk){(size_t)(block_start_bit(plane, x, y) / 8), (size_t)(plane->across / 8),
                         (size_t)(plane->down / 8), block_row};
    return plane->block_w_log2 == model->block_w_log2 &&
           plane->block_h_log2 == model->block_h_log2 &&
           plane->layout->morton_x == model->layout->morton_x &&
           has_split_texels(plane) == has_split_texels(model) &&
           ((x & (block_width(model) - 1)) | (y & (block_height(model) - 1))) == 0;
}

bool cby__copy_blocks(const texel_move *move)
{
    const texel_plane *model = move->to->layout != NULL ? move->to : move->from;
    const cby_rect *rect = &move->rect;
    block_walk to;
    block_walk from;
    if (((rect->w & (block_width(model) - 1)) | (rect->h & (block_height(model) - 1))) != 0 ||
        block_bits(model) < 8 || !walk_blocks(move->to, model, move->x, move->y, &to) ||
        !walk_blocks(move->from, model, rect->x, rect->y, &from)) {
        return false;
    }

    /* Between blocks, one call takes a row of them; with a linear end, the rows of one. */
    size_t calls = (size_t)rect->w >> model->block_w_log2;
    byte_runs runs = {0, (size_t)block_height(model), to.row, from.row, move->to->store_size};
    if (move->to->layout == NULL || move->from->layout == NULL) {
        runs.length = move->to->layout != NULL ? to.row : from.row;
    } else {
        runs = (byte_runs){(size_t)(block_bits(model) / 8), calls, to.across, from.across,
                           runs.store_size};
        calls = 1;
    }
    for (unsigned bands = (unsigned)rect->h >> model->block_h_log2; bands != 0; bands--) {
        for (size_t i = 0; i < calls; i++) {
            cby__copy_runs(move->to->writable + to.start + i * to.across,
                           move->from->bytes + from.start + i * from.across, &runs);
        }
        to.start += to.down;
        from.start += from.down;
    }
    return true;
}
