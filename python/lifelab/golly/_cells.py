"""Commands that read and set the board's cells."""

import builtins
from collections.abc import Callable

from ._board import area_of
from ._cell_lists import cells_of, has_states, transform
from ._session import command, session

__all__ = ["empty", "getcell", "getcells", "getrect", "hash", "new", "putcells", "setcell"]

# For each mode of `putcells`: a cell's new state, from its old one, the one in the list, and the
# last that the list can hold.
_MODES: dict[str, Callable[[int, int, int], int]] = {
    "and": lambda old, listed, last: old if old == listed else 0,
    "copy": lambda old, listed, last: listed,
    "not": lambda old, listed, last: last - listed,
    "or": lambda old, listed, last: listed or old,
    "xor": lambda old, listed, last: old ^ listed,
}


@command
def new(title: str) -> None:
    """Empties the layer, and names it unless the title is empty."""
    session.board.start_with(session.board.pattern_of([]))
    session.layer.name = title or session.layer.name


@command
def empty() -> bool:
    """Whether every cell is in state 0."""
    return session.board.universe.extent() is None


@command
def getrect() -> list[int]:
    """The box around the cells, or [] without any."""
    return list(session.board.universe.extent() or ())


@command
def getcell(x: int, y: int) -> int:
    """The state of one cell."""
    return session.board.universe.state(int(x), int(y))


@command
def setcell(x: int, y: int, state: int) -> None:
    """Puts one cell in a state."""
    session.board.universe.set_states([(int(x), int(y), int(state))])


@command
def getcells(rect_list: list[int]) -> list[int]:
    """The cells in a box, in reading order."""
    board = session.board
    return board.list_of(board.cells_in(area_of(rect_list))) if rect_list else []


@command
def putcells(
    cell_list: list[int],
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Puts cells on the board, moved as by `transform`. No mode touches an unlisted cell."""
    if mode.lower() not in _MODES:
        raise ValueError(f"there is no mode {mode!r}")
    combine, universe, states = (
        _MODES[mode.lower()],
        session.board.universe,
        session.board.rule.states(),
    )
    cells = list(cells_of(transform(cell_list, x0, y0, axx, axy, ayx, ayy)))
    if any(state >= states for _, _, state in cells):
        raise ValueError(f"the list has a state that {session.board.rule} lacks")
    last = states - 1 if has_states(cell_list) else 1
    for x, y, listed in cells:
        if (state := combine(universe.state(x, y), listed, last)) < states:
            universe.set_states([(x, y, state)])


@command
def hash(rect_list: list[int]) -> int:
    """A number for the cells in a box, which does not depend on where the box is."""
    left, top, _, _ = area = area_of(rect_list)
    cells = session.board.cells_in(area)
    return builtins.hash(tuple((x - left, y - top, state) for x, y, state in cells))
