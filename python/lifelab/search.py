"""Searches for parents, still lifes, oscillators and spaceships.

They work in any rule of two states on the eight neighbours, without B0. Each takes a `symmetry`
such as "D2_+1", gives up after `time` seconds, and uses all cores unless `threads` says otherwise.
"""

from dataclasses import dataclass
from typing import Literal

from . import _native
from ._pattern import LIFE, Pattern, wrap

__all__ = ["Answer", "oscillator", "parent", "ship", "still"]


@dataclass(frozen=True)
class Answer:
    """What a search came to. It is true if something was found.

    "none" is proved, for the search's bounds. "unknown" means that the time ran out.
    """

    result: Literal["found", "none", "unknown"]
    pattern: Pattern | None
    garden_of_eden: bool

    @property
    def rle(self) -> str | None:
        """The find, as RLE."""
        return None if self.pattern is None else self.pattern.rle()

    def __bool__(self) -> bool:
        return self.result == "found"


def parent(
    pattern: Pattern | str,
    generations: int = 1,
    *,
    margin: int | None = None,
    symmetry: str = "C1",
    time: float | None = None,
    threads: int = 0,
) -> Answer:
    """A pattern that becomes exactly `pattern`, within `margin` cells of its box."""
    return _run(
        _native.Search.parent(Pattern(pattern)._cells, generations, margin), symmetry, time, threads
    )


def still(
    pattern: Pattern | str,
    *,
    margin: int | None = None,
    symmetry: str = "C1",
    time: float | None = None,
    threads: int = 0,
) -> Answer:
    """A still life that has all of `pattern`'s live cells, within `margin` cells of its box."""
    return _run(_native.Search.still_life(Pattern(pattern)._cells, margin), symmetry, time, threads)


def oscillator(
    period: int,
    size: tuple[int, int],
    *,
    rule: str = LIFE,
    symmetry: str = "C1",
    time: float | None = None,
    threads: int = 0,
) -> Answer:
    """An oscillator of exactly this period, with every phase in a box of (width, height)."""
    return ship(period, (0, 0), size, rule=rule, symmetry=symmetry, time=time, threads=threads)


def ship(
    period: int,
    shift: tuple[int, int],
    size: tuple[int, int],
    *,
    rule: str = LIFE,
    symmetry: str = "C1",
    time: float | None = None,
    threads: int = 0,
) -> Answer:
    """A pattern that moves by (dx, dy) in `period` generations, and until then lies in the box."""
    search = _native.Search.ship(_native.Rule(rule, []), period, shift, size)
    return _run(search, symmetry, time, threads)


def _run(search: _native.Search, symmetry: str, time: float | None, threads: int) -> Answer:
    result, find, is_garden_of_eden = search.run(symmetry, time, threads)
    return Answer(result, None if find is None else wrap(find), is_garden_of_eden)
