"""The cells of a layer, which its clones share."""

import re
from collections.abc import Iterable

from .. import _native
from .._pattern import LIFE
from ._cell_lists import Cell, list_of

Area = tuple[int, int, int, int]

# Golly's algorithms, each with the spelling of the rules that it runs. lifelab chooses its own
# engine. The name decides only what `getalgo` says, and the default step.
_TWO_STATES = r"B[^/]*/S[^/]*|W\d+|MAP.*"
ALGORITHMS = {
    "QuickLife": _TWO_STATES,
    "HashLife": _TWO_STATES,
    "Generations": r".*/\d+[HV]?",
    "Larger than Life": r"R\d+,.*",
    "JvN": "JvN29|Nobili32|Hutton32",
    "Super": r"(Life|B.*/S.*)(History|Super|Investigator)",
    "RuleLoader": "[^/,]*",
}


class Board:
    """A universe, with the selection and the step that go with it."""

    def __init__(self, rule: _native.Rule | None = None, algorithm: str = "QuickLife") -> None:
        self.algorithm = algorithm
        self.start_with(_native.Pattern.from_states([], rule or _native.Rule(LIFE, [])))

    def start_with(self, pattern: _native.Pattern, path: str = "") -> None:
        """Forgets everything, as opening a file does."""
        self.replace(pattern)
        self.suit_algorithm()
        self.path = path
        self.selection: Area | None = None
        # What `reset` goes back to. It is set when the board first runs.
        self.start: _native.Pattern | None = None
        self.start_step = self.algorithm, 0, 0
        self.reset_step()

    def reset_step(self) -> None:
        self.base = 10 if self.algorithm == "QuickLife" else 8
        self.exponent = 0

    def suit_algorithm(self) -> None:
        """Goes to the first algorithm that runs the rule, unless this one does."""
        rule = str(self.rule).partition(":")[0]
        able = [name for name, rules in ALGORITHMS.items() if re.fullmatch(rules, rule)]
        if self.rule.states() > 2:
            able = [name for name in able if ALGORITHMS[name] != _TWO_STATES]
        if able and self.algorithm not in able:
            self.algorithm = able[0]
            self.reset_step()

    def replace(self, pattern: _native.Pattern) -> None:
        self.rule = pattern.rule()
        self.universe = _native.Universe(pattern)

    def pattern_of(self, cells: Iterable[Cell]) -> _native.Pattern:
        return _native.Pattern.from_states(list(cells), self.rule)

    def cells_in(self, area: Area) -> list[Cell]:
        return self.universe.cropped(area).states()

    def list_of(self, cells: Iterable[Cell]) -> list[int]:
        return list_of(cells, with_states=self.rule.states() > 2)

    def clear(self, area: Area) -> None:
        self.replace(self.universe.pattern() - self.universe.cropped(area))

    def selected(self) -> Area:
        if self.selection is None:
            raise ValueError("there is no selection; give one with --select")
        return self.selection


def area_of(rect_list: list[int]) -> Area:
    if len(rect_list) != 4 or min(rect_list[2:]) <= 0:
        raise ValueError(f"{rect_list} is not [x, y, width, height] with a width and a height")
    left, top, width, height = map(int, rect_list)
    return left, top, width, height
