"""A small font of straight strokes, drawn large in one bit so that a port can scale it down."""

from PIL import Image, ImageDraw

UNIT, MARGIN, HEIGHT = 6, 5, 64

# Each word is a line through points of two digits, x then y. Capitals begin at y = 0 and small
# letters at 2; the baseline is 6.
STROKES = {
    "A": "062046 1434", "B": "063645443303 060030414233", "C": "4130100105163645",
    "D": "00304145360600", "E": "40000646 0333", "F": "400006 0333", "G": "41301001051636454323",
    "H": "0006 4046 0343", "I": "0020 1016 0626", "J": "3035261605", "K": "0006 400346",
    "L": "000646", "M": "0600234046", "N": "06004640", "O": "103041453616050110",
    "P": "06003041423303", "Q": "103041453616050110 2447", "R": "06003041423303 2346",
    "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540", "V": "002640",
    "W": "0016233640", "X": "0046 4006", "Y": "002340 2326", "Z": "00400646",
    "a": "12324346 4414051646", "b": "00063645433202", "c": "321203051636", "d": "40461605031242",
    "e": "044443321203051636", "f": "30201116 0232", "g": "461605031242473818",
    "h": "0006 02324346", "i": "0000 0206", "j": "2020 22271808", "k": "0006 320436",
    "l": "000516", "m": "0602324346 2226", "n": "0602324346", "o": "123243453616050312",
    "p": "08023243453606", "q": "48421203051646", "r": "0206 031232", "s": "4212031434453606",
    "t": "10152636 0232", "u": "0205164642", "v": "022642", "w": "0216243642", "x": "0246 4206",
    "y": "02051646 42473818", "z": "02420646",
    ".": "0606", ",": "1607", ":": "0202 0505", "-": "0424", "'": "0001",
}


def draw_glyph(character: str) -> Image.Image:
    """White on black, in a cell as wide as the glyph advances. Other characters are spaces."""
    lines = [[(MARGIN + UNIT * int(x), MARGIN + UNIT * int(y)) for x, y in zip(w[::2], w[1::2])]
             for w in STROKES.get(character, "").split()]
    right = max((x for line in lines for x, _ in line), default=2 * UNIT)
    image = Image.new("1", ((right + UNIT + 3) // 4 * 4, HEIGHT))
    pen = ImageDraw.Draw(image)
    for line in lines:
        pen.line(line, 1, UNIT)
        for x, y in line:
            pen.ellipse((x - 2, y - 2, x + 3, y + 3), 1)
    return image
