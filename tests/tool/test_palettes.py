"""Indices that are kept, and palettes that are made."""
from pathlib import Path

import pytest
from support import (BLUE, CLEAR, RED, bake, bake_refused, baked, load, load_indexed, noise, save,
                     with_gutter)

GRAYS = [(i, i, i, 255) for i in range(256)]


def baked_indices():
    return baked(lambda path: load_indexed(path)[0])


@pytest.mark.parametrize("options", ["", "--format index4", "--target gba", "--gutter 1 --rotate"])
def test_an_indexed_png_keeps_its_indices_and_palette(options):
    palette = [(7, 8, 9, 0), RED, BLUE, RED, *GRAYS[:0:-22]]
    sprites = {name: save(f"art/{name}.png", noise(8, 5, name, range(16)), palette)
               for name in "ab"}
    bake("art", *options.split())
    assert len(palette) == 16 and load_indexed("out.png")[1] == palette
    assert baked_indices() == sprites


def test_a_clear_gutter_takes_the_palettes_own_clear_index():
    save("a.png", [[0]], [RED, BLUE, CLEAR])
    bake("a.png", "--gutter", 1, "--gutter-kind", "clear")
    assert load_indexed("out.png")[0] == [[2, 2, 2], [2, 0, 2], [2, 2, 2]]


@pytest.mark.parametrize("count", [2, 256])
def test_a_clear_gutter_is_clear_where_the_palette_has_no_such_entry(count):
    save("a.png", [[count - 1]], GRAYS[:count])
    bake("a.png", "--gutter", 1, "--gutter-kind", "clear")
    assert with_gutter("a", 1)[1] == [CLEAR, GRAYS[count - 1], CLEAR]


def test_other_images_get_an_exact_shared_palette():
    colors = [CLEAR, *noise(15, 1, 0)[0]]
    sprites = {name: save(f"art/{name}.png", noise(9, 9, name, colors)) for name in "ab"}
    bake("art", "--format", "index4", "--emit", "png,json,raw")
    palette = load_indexed("out.png")[1]
    assert baked() == sprites and sorted(palette) == sorted(colors) and palette[0] == CLEAR
    assert Path("out.pal").read_bytes() == bytes(value for color in palette for value in color)


def test_their_colours_follow_a_palette_that_is_kept():
    save("art/a.png", [[1, 0]], [RED, BLUE])
    save("art/b.png", [[GRAYS[5], BLUE]])
    bake("art", "--format", "index2")
    assert load_indexed("out.png")[1] == [RED, BLUE, GRAYS[5]]
    assert baked_indices() == {"a": [[1, 0]], "b": [[2, 1]]}


def test_too_many_colours_gives_the_count_and_the_limit():
    image = save("a.png", noise(40, 40, 1))
    count = len({texel for row in image for texel in row})
    assert f"a.png: {count} colours, and the limit of index8 is 256" in bake_refused(
        "a.png", "--format", "index8")
    save("a.png", [GRAYS[:16]])
    bake("a.png", "--format", "index4")
    assert "17 colours with the clear one, and the limit of index4 is 16" in bake_refused(
        "a.png", "--target", "gba")


def test_a_padded_palette_is_cut_to_fit_but_indices_move_only_when_asked():
    save("a.png", [[15, 3]], GRAYS)
    bake("a.png", "--format", "index4")
    assert load_indexed("out.png") == ([[15, 3]], GRAYS[:16])
    save("a.png", [[200, 3]], GRAYS)
    assert "a.png: needs 201 colours" in bake_refused("a.png", "--format", "index4")
    bake("a.png", "--format", "index4", "--reindex")
    assert load_indexed("out.png") == ([[1, 0]], [GRAYS[3], GRAYS[200]])


def test_different_palettes_lose_no_colour_and_are_merged_only_when_asked():
    save("art/a.png", [[0, 1]], [RED, BLUE])
    save("art/b.png", [[0, 1]], [BLUE, RED])
    assert "art/a.png and art/b.png have different" in bake_refused("art", "--format", "index8")
    for options in [[], ["--format", "index8", "--reindex"]]:
        bake("art", *options)
        assert baked() == {name: load(f"art/{name}.png") for name in "ab"}


def test_where_hardware_clears_index_0_so_does_trimming():
    save("a.png", [[0, 1, 0]], [BLUE, RED])
    bake("a.png", "--target", "gba", "--trim")
    assert baked() == {"a": [[CLEAR, RED, CLEAR]]}


def test_a_clear_index_that_the_hardware_would_show_gets_a_warning():
    save("a.png", [[0, 1]], [RED, CLEAR])
    assert "its clear index is 1, but the target's is 0" in bake("a.png", "--target", "gba").stderr
    assert bake("a.png", "--target", "gba", "--reindex").stderr == ""
    assert baked_indices() == {"a": [[1, 0]]}
