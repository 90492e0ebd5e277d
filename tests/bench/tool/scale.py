"""Usage: scale.py CUBBY

Time and memory of `cubby bake` with its defaults, on seeded RGBA sprites of 8 to 64 texels a side.
"""
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import png


def write_sprite(path, rng):
    """Runs of a few colours between clear margins, which compress about as pixel art does."""
    w, h = rng.randint(8, 64), rng.randint(8, 64)
    colors = [rng.randbytes(3) + b"\xff" for _ in range(8)]
    line = b"".join(rng.choice(colors) * rng.randint(1, 5) for _ in range(4 * w))
    rows = []
    for _ in range(h):
        margin, start = 4 * rng.randrange(w // 4), 4 * rng.randrange(3 * w)
        rows.append(bytes(margin) + line[start:start + 4 * w - 2 * margin] + bytes(margin))
    with open(path, "wb") as file:
        png.Writer(w, h, greyscale=False, alpha=True).write_packed(file, rows)


def measure(command):
    result = subprocess.run(["/usr/bin/time", "-f", "%e %U %S %M", *command], check=True, text=True,
                            capture_output=True)
    wall, user, system, kilobytes = map(float, result.stderr.split())
    _, page, fill, _ = result.stdout.split(", ")
    return f"{wall:7.2f} {user + system:6.2f} {kilobytes / 1024:8.0f}  {page}, {fill}"


def main():
    print("sprites  wall s  CPU s  peak MB  page")
    rng, made = random.Random(1), 0
    with tempfile.TemporaryDirectory() as folder:
        art = Path(folder, "art")
        art.mkdir()
        for count in (300, 3000, 30000):
            for i in range(made, count):
                write_sprite(art / f"s{i}.png", rng)
            made = count
            print(f"{count:7}", measure([sys.argv[1], "bake", art, "-o", Path(folder, "out")]))


main()
