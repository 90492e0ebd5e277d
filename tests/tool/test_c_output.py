"""The generated header and source, through a compiler."""
import os
import subprocess
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import (RED, bake, bake_refused, baked, crop, cubby, data, framed, frames,
                     header_table, load, noise, run_c, sample_quad, sample_sprites, save, solid)

CORNERS = [f"s->uv[{corner}][{axis}]" for corner in range(4) for axis in range(2)]
SOURCE = ["s->left", "s->top", "s->source_width", "s->source_height"]


def sprites_through_uvs():
    page = load("out.png")
    for w, h, *row in header_table(["(s->rotated ? s->h : s->w)", "(s->rotated ? s->w : s->h)",
                                    *SOURCE, *CORNERS]):
        corners = [(u / 65536, v / 65536) for u, v in zip(row[4::2], row[5::2])]
        yield framed(sample_quad(page, corners, w, h), *row[:4])


def test_every_freedoom_sprite_reads_back_through_its_uvs():
    folder = data("sprites/freedoom")
    bake(folder, "--emit", "png,json,h")
    assert len(frames()) == 300
    for name, image in zip(frames(), sprites_through_uvs(), strict=True):
        assert image == load(folder / f"{name}.png"), name


def test_a_trimmed_and_turned_sprite_reads_back_from_json_and_header():
    image = save("a.png", framed(noise(3, 7, 1), 2, 1, 6, 9))
    bake("a.png", "--trim", "--gutter", 1, "--rotate", "--size", "9x5")
    assert frames()["a"]["rotated"]
    assert baked() == {"a": image} and list(sprites_through_uvs()) == [image]


def test_uvs_are_the_nearest_to_the_exact_fractions():
    sample_sprites()
    bake("art", "--size", "61x53", "--uv-one", 65535)
    for x, y, w, h, *uv in header_table(["s->x", "s->y", "s->w", "s->h", *CORNERS]):
        exact = [Fraction(65535 * value, side) for corner in
                 [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
                 for value, side in zip(corner, (61, 53))]
        assert all(abs(got - want) <= Fraction(1, 2) for got, want in zip(uv, exact))


def test_a_lone_power_of_two_image_spans_exactly_0_to_1():
    save("a.png", solid(128, 128, RED))
    bake("a.png", "--power-of-two")
    assert header_table(["OUT_WIDTH", "OUT_HEIGHT", *CORNERS]) == [
        (128, 128, 0, 0, 65536, 0, 65536, 65536, 0, 65536)]


@pytest.mark.parametrize("language", ["c", "c++"])
@pytest.mark.parametrize("options, shapes", [
    ("--emit c,json --pages 9 --max-size 24", None),
    ("--emit c,json,pool --pages 9 --target gamecube --depth 8 --max-size 24", None),
    ("--emit c --target gba", [(16, 32)] + [(16, 16)] * 4),
    ("--emit c --target gba-1d", [(16, 32)] + [(16, 16)] * 4),
    ("--emit c --target megadrive", [(16, 24)] + [(16, 16)] * 4)])
def test_the_source_gives_each_sprite_as_an_image_padded_to_any_shape(language, options, shapes):
    colors = [(0, 0, 0, 0), RED, (1, 2, 3, 255)]
    sprites = [save(f"art/s{i}.png", noise(9 + i, 17 - i, i, colors)) for i in range(5)]
    if shapes:
        sprites = [framed(image, 0, 0, *shape) for image, shape in zip(sprites, shapes)]
    bake("art", *options.split())
    output = run_c("""
        for (unsigned i = 0; i < OUT_SPRITES; i++) {
            const cby_image image = out_image(i);
            for (int t = 0; t < image.width * image.height; t++) {
                cby_color color;
                cby_image_read(&image, (uint16_t)(t % image.width), (uint16_t)(t / image.width),
                               &color);
                fwrite(&color, 4, 1, stdout);
            }
        }""", "out.c", includes=("cubby.h", "out.h"), language=language)
    assert output == bytes(v for image in sprites for row in image for texel in row for v in texel)


def test_the_header_may_follow_any_one_of_the_librarys():
    save("a.png", solid(1, 1, RED))
    bake("a.png", "--emit", "c")
    for header in ["cubby/types.h", "cubby/texel.h"]:
        assert run_c("puts(out_names[0]);", "out.c", includes=(header, "out.h")) == b"a\n"


def test_all_the_data_is_const_and_aligned():
    save("a.png", noise(2, 2, 1))
    bake("a.png", "--target", "3ds", "--emit", "c,pool")
    assert run_c('printf("%d", (int)((uintptr_t)out_pages[0] % 128));', "out.c") == b"0"
    bake("a.png", "--target", "gba", "--emit", "c")
    subprocess.run([os.environ["CC"], "-fno-pic", "-c", "out.c"], check=True)
    symbols = subprocess.run(["nm", "out.o"], capture_output=True, check=True).stdout.splitlines()
    assert {line.split()[1].upper() for line in symbols} == {b"R"}


def test_a_name_stays_text_in_c_json_and_svg():
    names = ['a"b', "b\\", "c*/d", "d/*e", "e??/f", "f\ng\x01" + "7", "<g>&amp;]]>", "%s@^", "é😀",
             "count", "9"]
    for name in names:
        save(f"art/{name}.png", solid(1, 1, RED))
    save(os.fsdecode(b"art/latin\xe9\xed\xa0\x80.png"), solid(1, 1, RED))
    names.append("latin\xe9\xed\xa0\x80")
    bake("art", "--emit", "json,c,pool")
    assert sorted(frames()) == sorted(names)
    printed = run_c('for (int i = 0; i < OUT_SPRITES; i++) printf("%s%c", out_names[i], 0);',
                    "out.c")
    assert printed.decode().split("\0")[:-1] == list(frames())
    assert len(cubby("inspect", "out.pool", "--draw", "out.svg").stdout.split("\n")) == 15
    titles = [title.text for title in ElementTree.parse("out.svg").findall(".//{*}title")]
    assert titles == [name.replace("\n", "\ufffd").replace("\x01", "\ufffd") for name in frames()]


def test_identifiers_come_from_the_prefix_and_the_names():
    save("art/ui/go-1.png", solid(3, 1, RED))
    save("art/猫.png", solid(5, 1, RED))
    cubby("bake", "art", "-o", "2d-art", "--effort", 1)
    bake("art", "--prefix", "Hud")
    output = run_c('printf("%d %d", atlas_2d_art_sprites[ATLAS_2D_ART_SPRITE_UI_GO_1].w,'
                   "hud_sprites[HUD_SPRITE_U732B].w);", includes=("2d-art.h", "out.h", "out.h"))
    assert output == b"3 5"


def test_two_names_that_become_one_identifier_are_both_named():
    save("art/a-b.png", solid(1, 1, RED))
    save("art/A/b.png", solid(1, 1, RED))
    assert "art/A/b.png and art/a-b.png would both be OUT_SPRITE_A_B" in bake_refused("art")
    bake("art", "--emit", "png,json")


def test_a_header_that_c_cannot_include_is_refused():
    save("a.png", solid(1, 1, RED))
    assert "cannot #include" in bake_refused("a.png", "-o", 'a"b', "--emit", "c")


def test_the_header_says_where_mips_and_masks_begin():
    save("a.png", [[(255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)]])
    bake("a.png", "--target", "playdate", "--emit", "h,raw")
    assert header_table(["OUT_MASK_OFFSET", "OUT_PAGE_SIZE"]) == [(4, 8)]
    assert Path("out.raw").read_bytes() == bytes.fromhex("80000000 C0000000")
    bake("a.png", "--mips", 1, "--emit", "h,raw,png")
    (offset,), = header_table(["OUT_MIP1_OFFSET"])
    level = load("out.mip1.png")
    assert crop(level, 1, 1, 1, 1) != [[(0, 0, 0, 0)]]
    assert Path("out.raw").read_bytes()[offset:] == bytes(v for r in level for t in r for v in t)
