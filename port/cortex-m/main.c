/* The demo's job with no operating system and no C library. Page, arena and stack share 16 KB. */
#include "board.h"
#include "stream.h"

int main(void)
{
    stream job;
    cby_status status = stream_begin(&job);
    for (uint32_t frame = 0; frame < STREAM_FRAMES && status == CBY_OK; frame++) {
        status = stream_frame(&job, frame);
    }
    board_print(cby_status_text(status));
    board_print_hex("\nchecksum", job.checksum);
    board_print_decimal("bytes of variables", board_static_size());
    board_print_decimal("bytes of stack", board_stack_peak());
    board_exit(status == CBY_OK);
}
