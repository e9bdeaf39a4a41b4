"""Commands for the clipboard, which is the script's own and not the desktop's."""

import re

from .. import _native
from ._cell_lists import Cell, cells_of, parse, rle_of
from ._filing import opening
from ._selection import INSIDE, clear
from ._session import command, session

__all__ = ["copy", "cut", "getclip", "getclipstr", "paste", "setclipstr"]

_RLE_HEADER = re.compile(r"^x\s*=\s*(\d+)\s*,\s*y\s*=\s*(\d+)", re.MULTILINE)


def getclipstr() -> str:
    """The clipboard's text."""
    return session.clipboard


def setclipstr(text: str) -> None:
    """Puts text on the clipboard."""
    session.clipboard = text


@command
def copy() -> None:
    """Puts the selection on the clipboard, as RLE."""
    board = session.board
    left, top, width, height = area = board.selected()
    cells = ((x - left, y - top, state) for x, y, state in board.cells_in(area))
    body = rle_of(cells, with_states=board.rule.states() > 2)
    session.clipboard = f"x = {width}, y = {height}, rule = {board.rule}\n{body}\n"


@command
def cut() -> None:
    """Copies the selection and clears it."""
    copy()
    clear(INSIDE)


def _contents() -> tuple[int, int, list[Cell]]:
    """The width, height and cells of the clipboard's pattern. RLE keeps its empty border."""
    if header := _RLE_HEADER.search(session.clipboard):
        cells = list(cells_of(parse(session.clipboard[header.start() :])))
        width = max([int(header[1]), *(x + 1 for x, _, _ in cells)])
        return width, max([int(header[2]), *(y + 1 for _, y, _ in cells)]), cells
    if not session.clipboard:
        raise ValueError("the clipboard is empty; fill it with --clipboard")
    pattern = _native.Pattern.read(session.clipboard, opening())
    left, top, width, height = pattern.extent() or (0, 0, 0, 0)
    return width, height, pattern.shifted(-left, -top).states()


@command
def getclip() -> list[int]:
    """The width and height of the clipboard's pattern, and then its cells."""
    width, height, cells = _contents()
    return [width, height, *session.board.list_of(cells)]


@command
def paste(x: int, y: int, mode: str) -> None:
    """Pastes the clipboard with its corner at (x, y), by "and", "copy", "or" or "xor"."""
    board = session.board
    width, height, cells = _contents()
    whole, pasted = (
        board.universe.pattern(),
        board.pattern_of((x + i, y + j, state) for i, j, state in cells),
    )
    under = whole.cropped((x, y, width, height))
    results = {"and": under & pasted, "copy": pasted, "or": under | pasted, "xor": under ^ pasted}
    if mode.lower() not in results:
        raise ValueError(f"there is no mode {mode!r}")
    board.replace((whole - under) | results[mode.lower()])
