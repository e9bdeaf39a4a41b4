"""The ways in which two or three objects can meet."""

from dataclasses import dataclass

from . import _native
from ._pattern import Pattern, wrap
from ._results import Tally, read_census


@dataclass(frozen=True)
class Collision:
    """The objects just before they meet, and what they leave."""

    pattern: Pattern
    lifespan: int
    objects: list[Tally]

    @property
    def rle(self) -> str:
        """The start, as RLE."""
        return self.pattern.at_origin().rle()


def collide(
    *objects: Pattern | str,
    yields: Pattern | str | None = None,
    effort: int = _native.DEFAULT_EFFORT,
) -> list[Collision]:
    """Each distinct collision of two or three objects that settles within `effort` generations.

    With `yields`, only those that leave exactly that. A string is a pattern in the first's rule.
    """

    def opened(given: Pattern | str, rule: str | None = None) -> Pattern:
        if isinstance(given, Pattern):
            return given
        return Pattern(_native.apgcode_named(given) or given, rule)

    rule = opened(objects[0]).rule if objects else None
    wanted = None if yields is None else opened(yields, rule)._cells
    found = _native.collide([opened(given, rule)._cells for given in objects], wanted, effort)
    censuses = ((start, read_census(text)) for start, text in found)
    return [Collision(wrap(start), it.lifespan, it.objects) for start, it in censuses]
