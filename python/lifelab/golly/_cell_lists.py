"""Golly's cell lists, and the commands that need no board.

A list of even length is x, y, x, y and so on, with every cell in state 1. A list of odd length is
x, y, state for each cell, with a 0 after them if that is needed to make it odd.
"""

import itertools
import re
from collections.abc import Iterable, Iterator

Cell = tuple[int, int, int]

__all__ = ["join", "parse", "transform"]

_RLE_RUN = re.compile(r"(\d*)([p-y]?[A-X]|[bop-y.$])")
_RLE_HEADER_OR_COMMENT = re.compile(r"^\s*(#|x\s*=).*", re.MULTILINE)


def has_states(cell_list: list[int]) -> bool:
    return len(cell_list) % 2 == 1


def cells_of(cell_list: list[int]) -> Iterator[Cell]:
    numbers = map(int, cell_list)
    if has_states(cell_list):
        return zip(numbers, numbers, numbers, strict=False)
    return ((x, y, 1) for x, y in zip(numbers, numbers, strict=True))


def list_of(cells: Iterable[Cell], with_states: bool) -> list[int]:
    if not with_states:
        return [number for x, y, _ in cells for number in (x, y)]
    numbers = [number for cell in cells for number in cell]
    return [*numbers, 0] if numbers and len(numbers) % 2 == 0 else numbers


def join(first: list[int], second: list[int]) -> list[int]:
    """The cells of both lists."""
    return list_of([*cells_of(first), *cells_of(second)], has_states(first) or has_states(second))


def transform(
    cell_list: list[int], x0: int, y0: int, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1
) -> list[int]:
    """The cells, multiplied by the matrix and then moved by (x0, y0)."""
    moved = (
        (x0 + x * axx + y * axy, y0 + x * ayx + y * ayy, state)
        for x, y, state in cells_of(cell_list)
    )
    return list_of(moved, has_states(cell_list))


def parse(
    text: str, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1
) -> list[int]:
    """The cells of RLE, or of rows of dots and stars, whatever the board's rule."""
    body = _RLE_HEADER_OR_COMMENT.sub("", text).partition("!")[0]
    if "*" in body:
        cell_list = list_of(_cells_of_rows(body), with_states=False)
    else:
        cell_list = list_of(_cells_of_rle(body), with_states=bool(re.search("[.A-X]", body)))
    return transform(cell_list, x0, y0, axx, axy, ayx, ayy)


def _cells_of_rows(text: str) -> Iterator[Cell]:
    rows = filter(None, (re.findall("[.*]", line) for line in text.splitlines()))
    for y, row in enumerate(rows):
        yield from ((x, y, 1) for x, mark in enumerate(row) if mark == "*")


def _cells_of_rle(text: str) -> Iterator[Cell]:
    x = y = 0
    for digits, symbol in _RLE_RUN.findall("".join(text.split())):
        length = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + length
            continue
        if symbol not in "b.":
            yield from ((column, y, _state_of(symbol)) for column in range(x, x + length))
        x += length


def _state_of(symbol: str) -> int:
    if symbol.islower():
        return 1
    # A to X are 1 to 24, and each letter from p on before them adds another 24.
    twenty_fours = ord(symbol[0]) - ord("p") + 1 if len(symbol) == 2 else 0
    return 24 * twenty_fours + ord(symbol[-1]) - ord("A") + 1


def rle_of(cells: Iterable[Cell], with_states: bool) -> str:
    """The body of an RLE that starts at (0, 0), for cells in reading order."""
    pieces: list[tuple[int, str]] = []
    pen_x = pen_y = 0
    for x, y, state in cells:
        pieces += [(y - pen_y, "$"), (x - pen_x if y == pen_y else x, "." if with_states else "b")]
        pieces.append((1, _symbol_of(state) if with_states else "o"))
        pen_x, pen_y = x + 1, y
    groups = itertools.groupby((it for it in pieces if it[0]), key=lambda piece: piece[1])
    runs = ((sum(length for length, _ in group), symbol) for symbol, group in groups)
    return "".join(f"{length if length > 1 else ''}{symbol}" for length, symbol in runs) + "!"


def _symbol_of(state: int) -> str:
    twenty_fours, rest = divmod(state - 1, 24)
    return (chr(ord("p") + twenty_fours - 1) if twenty_fours else "") + chr(ord("A") + rest)
