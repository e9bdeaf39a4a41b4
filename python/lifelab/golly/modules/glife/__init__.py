"""The core of `glife`: patterns and rectangles as lists, for scripts written for Golly.

The names are the ones that those scripts use.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from lifelab import golly

Matrix = tuple[int, int, int, int]
Placing = tuple[int, int, Matrix]

identity = (1, 0, 0, 1)
flip = (-1, 0, 0, -1)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)
rcw = (0, -1, 1, 0)
rccw = (0, 1, -1, 0)

inside, outside = 0, 1
left_right, top_bottom, up_down = 0, 1, 1
clockwise, anticlockwise = 0, 1
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"

# Older scripts still import it from here.
getstring = golly.getstring


class rect(list[int]):
    """[x, y, width, height] or [], with its sides as attributes."""

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        super().__init__(numbers)
        self.empty = not self
        if self.empty:
            return
        if len(self) != 4 or min(self[2:]) <= 0:
            raise ValueError("a rect is [] or [x, y, width, height], with a width and a height")
        self.x, self.y, self.wd, self.ht = self.left, self.top, self.width, self.height = self
        self.right, self.bottom = self.x + self.wd - 1, self.y + self.ht - 1

    def visible(self) -> bool:
        """Whether it is in view, which it always is."""
        return golly.visrect(self)


class pattern(list[int]):
    """A cell list. `p[n]` is generation n, `p(x, y, matrix)` moves it, and `p + q` joins two."""

    def __init__(
        self, cells: str | Iterable[int] = (), x0: int = 0, y0: int = 0, A: Matrix = identity
    ) -> None:
        numbers = golly.parse(cells) if isinstance(cells, str) else list(cells)
        super().__init__(golly.transform(numbers, x0, y0, *A))

    def __add__(self, other: list[int]) -> pattern:  # type: ignore[override]
        return pattern(golly.join(self, other))

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index) if isinstance(index, slice) else self.evolve(index)

    def __call__(self, x: int, y: int, A: Matrix = identity) -> pattern:
        return pattern(self, x, y, A)

    def translate(self, x: int, y: int) -> pattern:
        """The pattern, moved."""
        return self(x, y)

    def apply(self, A: Matrix) -> pattern:
        """The pattern, turned or flipped about the origin."""
        return self(0, 0, A)

    def evolve(self, generations: int) -> pattern:
        """The pattern so many generations later."""
        return pattern(golly.evolve(self, generations))

    def put(self, x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        """Puts the pattern on the board."""
        golly.putcells(self, x, y, *A)

    def display(
        self, title: str = "untitled", x: int = 0, y: int = 0, A: Matrix = identity
    ) -> None:
        """Makes the pattern the whole board."""
        golly.new(title)
        self.put(x, y, A)

    def save(self, filename: str, description: str | None = None) -> None:
        """Writes the pattern as RLE."""
        golly.store(self, filename)


def load(filename: str) -> pattern:
    """The pattern in a file."""
    return pattern(golly.load(filename))


def rule(text: str = "B3/S23") -> None:
    """Sets the board's rule."""
    golly.setrule(text)


def description(text: str) -> None:
    """Prints each line as a comment of a Life 1.05 file."""
    for line in text.split("\n"):
        print("#D", line)


def compose(first: Placing, second: Placing) -> Placing:
    """The (x, y, matrix) that does what `first` and then `second` do."""
    (x, y, (xx, xy, yx, yy)), (dx, dy, matrix) = first, second
    x, y = golly.transform([x, y], dx, dy, *matrix)
    xx, yx, xy, yy = golly.transform([xx, yx, xy, yy], 0, 0, *matrix)
    return x, y, (xx, xy, yx, yy)


def getminbox(cells: list[int]) -> rect:
    """The box around a pattern's cells."""
    numbers = golly.join(cells, [0])
    xs, ys = numbers[:-1:3], numbers[1::3]
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1] if xs else [])


def validint(text: str) -> bool:
    """Whether the text is a whole number, which may have commas."""
    digits = text.replace(",", "")
    return (digits[1:] if digits.startswith(("+", "-")) else digits).isdecimal()


def getposint() -> tuple[int, int]:
    """The cell in the middle of the view."""
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    """Sets the cell in the middle of the view."""
    golly.setpos(str(x), str(y))
