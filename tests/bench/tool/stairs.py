"""Usage: stairs.py CUBBY

How much of a page's unused area a resumed pool can give out, on seeded picks of real sprites.
"""
import os
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path


def share_kept(paths, side, out):
    subprocess.run([sys.argv[1], "bake", *paths, "-o", out, "--size", str(side), "--emit", "pool",
                    "--quiet"], check=True)
    stored = out.with_suffix(".pool").read_bytes()
    steps = struct.unpack_from("<8H", stored, 64)
    tops = (0, *steps[1::2])
    reserved = sum(w * (h - top) for w, h, top in zip(steps[::2], steps[1::2], tops))
    sizes = (struct.unpack_from("<HH", stored, 88 + 24 * i) for i in range(len(paths)))
    return (side * side - reserved) / (side * side - sum(w * h for w, h in sizes))


def main():
    sprites = sorted(Path(os.environ.get("CUBBY_DATA", "none"), "sprites/freedoom").glob("*.png"))
    if not sprites:
        print("skipped: no sprites/freedoom under $CUBBY_DATA")
        return
    print("sprites  page       free area kept, mean and least of 8")
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for count, side in [(10, 512), (30, 512), (100, 1024)]:
            shares = [share_kept(rng.sample(sprites, count), side, Path(folder, "out"))
                      for _ in range(8)]
            print(f"{count:7}  {f'{side}x{side}':10} {sum(shares) / 8:.1%}  {min(shares):.1%}")


main()
