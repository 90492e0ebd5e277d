/* Runs the demo's job on the host, says how it went, and writes a picture of the pool. */
#include "icons.h"
#include "picture.h"
#include "stream.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_PER_LINE = 100, UVS_SHOWN = 4 };

static void must(cby_status status)
{
    if (status < CBY_OK) {
        fprintf(stderr, "demo: %s\n", cby_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void print_progress(const stream *job, uint32_t frames)
{
    cby_cache *cache = cby_atlas_cache(job->atlas);
    cby_cache_stats counts;
    cby_pool_stats space;
    must(cby_cache_get_stats(cache, &counts));
    must(cby_pool_get_stats(cby_cache_pool(cache), &space));
    printf("%6" PRIu32 " %6" PRIu32 " %7" PRIu32 " %8" PRIu32 " %6d %9.1f%%\n", frames, counts.hits,
           counts.misses, counts.evictions, counts.entries,
           100.0 * space.used_area / (job->page->width * job->page->height));
}

static void print_uvs(const stream *job, uint32_t key)
{
    cby_sprite sprite;
    if (cby_atlas_find(job->atlas, key, &sprite) != CBY_OK) {
        return;
    }
    const cby_rect rect = sprite.region.rect;
    const cby_uv_point from = sprite.uv.corner[CBY_TOP_LEFT];
    const cby_uv_point to = sprite.uv.corner[CBY_BOTTOM_RIGHT];
    printf("  %-8s %2d x %2d at (%3d, %2d)   u %5" PRId32 " to %5" PRId32 "   v %5" PRId32
           " to %5" PRId32 "%s\n",
           icon_name(key), rect.w, rect.h, rect.x, rect.y, from.u, to.u, from.v, to.v,
           sprite.region.rotated ? "   rotated" : "");
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: demo PICTURE.png\n", stderr);
        return EXIT_FAILURE;
    }
    stream job;
    must(stream_begin(&job));
    printf("Icons stream through a %d x %d page of 4-bit texels, with an arena of %zu bytes.\n\n",
           job.page->width, job.page->height, job.arena_size);

    puts("frames   hits  misses  evicted   held  occupancy");
    for (uint32_t frame = 0; frame < STREAM_FRAMES; frame++) {
        must(stream_frame(&job, frame));
        if ((frame + 1) % FRAMES_PER_LINE == 0) {
            print_progress(&job, frame + 1);
        }
    }

    puts("\nSome of the last frame's icons; in their UVs, 65536 is 1.0:");
    for (uint32_t icon = 0; icon < UVS_SHOWN; icon++) {
        print_uvs(&job, stream_key(STREAM_FRAMES - 1, icon));
    }
    printf("\nchecksum %08" PRIX32 "\n", job.checksum);

    if (!picture_write(argv[1], job.page, cby_cache_pool(cby_atlas_cache(job.atlas)))) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    printf("The pool is drawn in %s.\n", argv[1]);
    return EXIT_SUCCESS;
}
