"""Commands for the selection."""

import random
from collections.abc import Callable

from ._board import Area, area_of
from ._session import command, session

__all__ = ["advance", "clear", "flip", "getselrect", "randfill", "rotate", "select", "shrink"]

INSIDE = LEFT_TO_RIGHT = CLOCKWISE = 0


@command
def select(rect_list: list[int]) -> None:
    """Selects a box, or with [] nothing."""
    session.board.selection = area_of(rect_list) if rect_list else None


def getselrect() -> list[int]:
    """The selection, or []."""
    return list(session.board.selection or ())


@command
def shrink(remove_if_empty: bool = False) -> None:
    """Shrinks the selection to the box around its cells."""
    board = session.board
    extent = board.universe.cropped(board.selected()).extent()
    if extent or remove_if_empty:
        board.selection = extent


@command
def clear(where: int) -> None:
    """Clears the inside (0) or the outside (1) of the selection."""
    board = session.board
    if where == INSIDE:
        board.clear(board.selected())
    else:
        board.replace(board.universe.pattern().cropped(board.selected()))


@command
def randfill(percentage: int) -> None:
    """Fills the selection at random."""
    if not 1 <= percentage <= 100:
        raise ValueError("the percentage must be from 1 to 100")
    board = session.board
    left, top, width, height = board.selected()
    board.clear(board.selected())
    for y in range(top, top + height):
        columns = (x for x in range(left, left + width) if random.random() * 100 < percentage)
        board.universe.set_states(
            [(x, y, random.randrange(1, board.rule.states())) for x in columns]
        )


@command
def advance(where: int, generations: int) -> None:
    """Steps the inside (0) or the outside (1) of the selection by itself. The generation stays."""
    board = session.board
    whole, area = board.universe.pattern(), board.selected()
    if where == INSIDE:
        board.replace(
            (whole - whole.cropped(area)) | whole.cropped(area).advanced(generations).cropped(area)
        )
    else:
        later = (whole - whole.cropped(area)).advanced(generations)
        board.replace(whole.cropped(area) | (later - later.cropped(area)))


def _move_selection(target: Area, place: Callable[[int, int], tuple[int, int]]) -> None:
    """Moves the selected cells to `target`. `place` goes from one box's corner to the other's."""
    board = session.board
    left, top, _, _ = source = board.selected()
    cells = [(place(x - left, y - top), state) for x, y, state in board.cells_in(source)]
    board.clear(source)
    board.clear(target)
    board.universe.set_states([(target[0] + x, target[1] + y, state) for (x, y), state in cells])
    board.selection = target


@command
def flip(direction: int) -> None:
    """Flips the selection from left to right (0) or from top to bottom (1)."""
    _, _, width, height = area = session.board.selected()
    if direction == LEFT_TO_RIGHT:
        _move_selection(area, lambda x, y: (width - 1 - x, y))
    else:
        _move_selection(area, lambda x, y: (x, height - 1 - y))


@command
def rotate(direction: int) -> None:
    """Turns the selection about its middle, clockwise (0) or anticlockwise (1)."""
    left, top, width, height = session.board.selected()
    across, down = (width - 1) // 2, (height - 1) // 2
    target = (left + across - down, top + down - across, height, width)
    if direction == CLOCKWISE:
        _move_selection(target, lambda x, y: (height - 1 - y, x))
    else:
        _move_selection(target, lambda x, y: (y, width - 1 - x))
