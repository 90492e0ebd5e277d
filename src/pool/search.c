/* Choosing among the holes that fit a need. */
#include "place.h"

node_id cby__pool_choose(const cby_pool *pool, const pool_need *need, node_id first,
                         unsigned patience)
{
    const cut_tree *const tree = read_tree(pool);
    unsigned fits = 0;
    uint32_t least_waste = NO_FIT;
    node_id best = 0;
    for (node_id id = first; id != 0; id = cby__tree_find(tree, need->least, id, patience)) {
        const tree_node *const node = read_node(tree, id);
        cell_fit fit;
        const uint32_t waste = cby__pool_fit(pool, need, node, gap_start(node), node->gap, &fit);
        if (waste < least_waste) {
            least_waste = waste;
            best = id;
        }
        if (waste == 0 ||
            (waste != NO_FIT && ++fits == pool->config.fits && fits != CBY_ALL_FITS)) {
            break;
        }
    }
    return best;
}
