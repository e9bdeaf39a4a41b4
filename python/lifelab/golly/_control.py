"""Commands for time and for the rule."""

import re

from .. import _native
from ._board import ALGORITHMS
from ._cell_lists import cells_of
from ._folders import find_rule
from ._session import command, session

__all__ = [
    "evolve",
    "getalgo",
    "getbase",
    "getgen",
    "getheight",
    "getpop",
    "getrule",
    "getstep",
    "getwidth",
    "numalgos",
    "numstates",
    "reset",
    "run",
    "setalgo",
    "setbase",
    "setgen",
    "setrule",
    "setstep",
    "step",
]

# In these rules lifelab's population leaves out the marks, and Golly's does not.
_MARKED_RULE = re.compile("History|Super|Investigator")


def spelled(number: int, separator: str) -> str:
    return f"{number:,}".replace(",", separator.strip("\0"))


def number_in(text: str) -> int:
    """The number in "1,000" or "-1 000"."""
    return int(re.sub(r"[^\w+-]", "", str(text)))


@command
def run(generations: int) -> None:
    """Steps the board. An empty one stays at its generation."""
    board = session.board
    if generations > 0 and board.universe.extent():
        if not board.start:
            board.start = board.universe.pattern()
            board.start_step = board.algorithm, board.base, board.exponent
        board.universe.advance(int(generations))


def step() -> None:
    """Steps the board by the base to the power of the step."""
    run(session.board.base ** max(session.board.exponent, 0))


@command
def evolve(cell_list: list[int], generations: int) -> list[int]:
    """The cells so many generations later, under the board's rule."""
    board = session.board
    return board.list_of(board.pattern_of(cells_of(cell_list)).advanced(int(generations)).states())


@command
def reset() -> None:
    """Goes back to the board and the step as they were when it first ran."""
    board = session.board
    if board.start:
        board.replace(board.start)
        board.algorithm, board.base, board.exponent = board.start_step
        board.start = None


def setstep(exponent: int) -> None:
    """Sets the power of the base that `step` takes."""
    session.board.exponent = int(exponent)


def getstep() -> int:
    """The power of the base that `step` takes."""
    return session.board.exponent


def setbase(base: int) -> None:
    """Sets the base of the step."""
    session.board.base = max(int(base), 2)


def getbase() -> int:
    """The base of the step."""
    return session.board.base


@command
def setgen(generation: str) -> None:
    """Sets the generation, or with a sign before it changes it by that much."""
    board = session.board
    origin = board.universe.generation() if str(generation).lstrip().startswith(("+", "-")) else 0
    target = max(origin + number_in(generation), 0)
    board.replace(board.universe.pattern().with_generation(target))
    if board.start and target <= board.start.generation():
        board.start = None


def getgen(separator: str = "") -> str:
    """The generation, as a string."""
    return spelled(session.board.universe.generation(), separator)


def getpop(separator: str = "") -> str:
    """The number of cells that are not in state 0, as a string."""
    board = session.board
    if board.rule.states() > 2 and _MARKED_RULE.search(str(board.rule)):
        return spelled(len(board.universe.pattern().states()), separator)
    return spelled(board.universe.population(), separator)


@command
def setrule(text: str) -> None:
    """Changes the rule. Cells keep their states' numbers, or take the last that the rule has."""
    board, rule = session.board, find_rule(text or "Life")
    pattern = board.universe.pattern()
    if board.rule.states() > 2 and rule != board.rule:
        cells = [(x, y, min(state, rule.states() - 1)) for x, y, state in pattern.states()]
        # The empty pattern on the left hands on the notes and the generation.
        pattern = (pattern - pattern).with_rule(rule) | _native.Pattern.from_states(cells, rule)
    if rule != board.rule:
        board.replace(pattern.with_rule(rule))
    board.suit_algorithm()


def getrule() -> str:
    """The rule, in its usual spelling."""
    return str(session.board.rule)


def numstates() -> int:
    """How many states the rule has."""
    return session.board.rule.states()


def _grid_size() -> tuple[int, int]:
    sides = [int(side) for side in re.findall(r"[TPKCS,](\d+)", getrule().partition(":")[2])]
    return (sides[0], sides[-1]) if sides else (0, 0)


def getwidth() -> int:
    """The width of a bounded grid, or 0."""
    return _grid_size()[0]


def getheight() -> int:
    """The height of a bounded grid, or 0."""
    return _grid_size()[1]


def numalgos() -> int:
    """How many names of algorithms there are."""
    return len(ALGORITHMS)


def setalgo(name: str) -> None:
    """Notes the name, and resets the step if it is a new one."""
    if name != session.board.algorithm:
        session.board.algorithm = name
        session.board.reset_step()


def getalgo(index: int | None = None) -> str:
    """The name of the board's algorithm, or of the one with this index."""
    return session.board.algorithm if index is None else list(ALGORITHMS)[index]
