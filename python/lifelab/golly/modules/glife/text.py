"""Words as cells."""

import lifelab

# Scripts take the rest of `glife` from here too.
from . import *  # noqa: F403
from . import pattern

# The bars of a seven-segment display, and the digits that light each.
_BARS = [
    (pattern("3o!", 0, -5), "02356789"),
    (pattern("3o!", 0, -3), "2345689"),
    (pattern("3o!", 0, -1), "0235689"),
    (pattern("o$o$o!", 0, -5), "0145689"),
    (pattern("o$o$o!", 0, -3), "01268"),
    (pattern("o$o$o!", 2, -5), "0234789"),
    (pattern("o$o$o!", 2, -3), "03456789"),
]
_ADVANCES = {**dict.fromkeys("023456789", 4), "1": 2, " ": 2}


def make_text(words: str, font: str = "") -> pattern:
    """The words in lifelab's own pixel font, unless the font's name starts with "EA"."""
    if font.lower().startswith("ea"):
        cells = _seven_segment(words)
    else:
        cells = lifelab.Pattern(f"text:{words}").at_origin().cells() if words.strip() else []
    return pattern(number for cell in cells for number in cell)


def _seven_segment(digits: str) -> list[tuple[int, int]]:
    """Eric Angelini's digits. Numbers in them are written to be run, so every cell matters."""
    cells: set[tuple[int, int]] = set()
    left = 0
    for digit in digits:
        for bar in (bar(left, 0) for bar, lit_by in _BARS if digit in lit_by):
            cells.update(zip(bar[::2], bar[1::2], strict=True))
        left += _ADVANCES.get(digit, 0)
    return sorted(cells)
