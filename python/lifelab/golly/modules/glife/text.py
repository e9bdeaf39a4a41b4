"""Words as cells."""

import lifelab

from . import pattern


def make_text(words: str, font: str = "") -> pattern:
    """The words in lifelab's own pixel font, whichever font is named."""
    cells = lifelab.Pattern(f"text:{words}").at_origin().cells() if words.strip() else []
    return pattern(number for cell in cells for number in cell)
