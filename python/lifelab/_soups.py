"""The census of many random soups."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace

from . import _native
from ._pattern import LIFE
from ._results import Tally


@dataclass(frozen=True)
class Find(Tally):
    """An object that soups left, and the lowest seed that leaves it."""

    seed: int


@dataclass(frozen=True)
class Methuselah:
    """A soup that took long to settle."""

    lifespan: int
    seed: int


@dataclass(frozen=True)
class Survey:
    """What soups left, with the commonest objects first.

    The surveys of the parts of a search add up to that of the whole, in any order, and with `sum`.
    Those of different `series` do not add, since their seeds would mean different soups.
    Seeds are numbers. For Catagolue's soups, the seed to report is the root followed by the number.
    """

    soups: int = 0
    objects: list[Find] = field(default_factory=list)
    longest: Methuselah | None = None
    unsettled: list[int] = field(default_factory=list)
    series: str | None = None

    def __add__(self, other: Survey) -> Survey:
        if not isinstance(other, Survey):
            return NotImplemented
        if self.series and other.series and self.series != other.series:
            raise ValueError(f"cannot add surveys of {self.series} and of {other.series}")
        finds: dict[str, Find] = {}
        for find in sorted(self.objects + other.objects, key=lambda find: find.seed):
            first = finds.get(find.apgcode)
            finds[find.apgcode] = replace(first, count=first.count + find.count) if first else find
        records = filter(None, [self.longest, other.longest])
        return Survey(
            soups=self.soups + other.soups,
            objects=sorted(finds.values(), key=lambda find: (-find.count, find.apgcode)),
            longest=max(records, key=lambda soup: (soup.lifespan, -soup.seed), default=None),
            unsettled=sorted(self.unsettled + other.unsettled),
            series=self.series or other.series,
        )

    def __radd__(self, other: int) -> Survey:
        return self if other == 0 else NotImplemented


def survey(
    soups: int,
    seed: int = 0,
    *,
    root: str | None = None,
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    symmetry: str = "C1",
    rule: str = LIFE,
    effort: int = _native.DEFAULT_EFFORT,
    threads: int = 0,
) -> Survey:
    """Tallies so many soups, numbered from `seed`, on all cores unless `threads` says otherwise.

    Soup n is `Pattern("soup:16x16", seed=n)`. With a `root` the soups are Catagolue's, which have
    their own size and density, and soup n is `Pattern(f"hashsoup:{root}{n}")`.
    """
    series: _native._Soups = {
        "count": soups,
        "seed": seed,
        "root": root,
        "size": size,
        "density": density,
        "symmetry": symmetry,
    }
    known_rule = _native.Rule(rule, [])
    keys = json.loads(_native.survey(series, known_rule, effort, threads))
    source = f"soup:{size[0]}x{size[1]} at {density:.6g}" if root is None else f"hashsoup:{root}"
    return Survey(
        soups=keys["soups"],
        objects=[Find(**tally, seed=first) for tally, first in keys["objects"]],
        longest=keys["longest"] and Methuselah(*keys["longest"]),
        unsettled=keys["unsettled"],
        series=f"{source} ({symmetry.capitalize()}, {known_rule})",
    )
