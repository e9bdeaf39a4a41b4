"""Patterns: cells at one moment, with their rule."""

from __future__ import annotations

import base64
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._results import Census, Identity, read_census, read_identity

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

LIFE = "B3/S23"

# The pixels that a picture in a notebook may take.
_NOTEBOOK_SIZE = (480, 320)

_OUTSIDE_THE_GRID = "the cells outside the rule's grid were left out"


def presets() -> list[str]:
    """The names of the built-in patterns."""
    return _native.presets()


@dataclass(frozen=True)
class Film:
    """A GIF that a notebook plays."""

    gif: bytes = field(repr=False)

    def _repr_html_(self) -> str:
        return f'<img src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'


class Pattern:
    """Cells at one moment, with their rule. x grows rightward and y downward.

    A pattern never changes: each method gives a new one. Two are equal if they have the same rule
    and the same cells in the same places. `|`, `&`, `^` and `-` join two as sets, under the rule of
    the first.
    """

    __slots__ = ("_cells",)
    _cells: _native.Pattern

    def __init__(
        self,
        source: str | os.PathLike[str] | Pattern = "",
        rule: str | None = None,
        *,
        seed: int | None = None,
        density: float | None = None,
        symmetry: str | None = None,
    ) -> None:
        """Opens whatever the command takes as a PATTERN, or reads a pattern's own text.

        `seed`, `density` and `symmetry` are for a soup, such as "soup:64x64", and are refused for
        anything else.
        """
        kind = source.partition(":")[0] if isinstance(source, str) else None
        if kind != "soup" and (seed, density) != (None, None):
            raise ValueError("a seed or a density needs a soup of the form soup:WxH")
        if kind not in ("soup", "hashsoup") and symmetry is not None:
            raise ValueError("a symmetry needs a soup, such as soup:16x16")
        opening: _native._Opening = {
            "rule": rule,
            "seed": seed,
            "density": density,
            "symmetry": symmetry,
            "folders": [],
        }
        if isinstance(source, Pattern):
            self._cells = source._cells if rule is None else source._cells.with_rule(_rule(rule))
        elif isinstance(source, os.PathLike):
            # A file that is named like a preset is still that file.
            self._cells = _native.Pattern.open(str(Path(source).absolute()), opening)
        elif not isinstance(source, str):
            raise TypeError("expected a name, a path or a pattern's text; see Pattern.from_cells")
        elif not source:
            self._cells = _native.Pattern.from_states([], _rule(rule or LIFE))
        elif _is_pattern_text(source):
            self._cells = _native.Pattern.read(source, opening)
        else:
            self._cells = _native.Pattern.open(source, opening)

    @staticmethod
    def from_cells(cells: Iterable[tuple[int, int]], rule: str = LIFE) -> Pattern:
        """A pattern whose live cells are at these (x, y)."""
        return _from_states({(x, y): 1 for x, y in cells}, rule)

    @staticmethod
    def from_states(states: Mapping[tuple[int, int], int], rule: str = LIFE) -> Pattern:
        """A pattern with a state for each (x, y)."""
        return _from_states(states, rule)

    @staticmethod
    def from_numpy(array: ArrayLike, rule: str = LIFE) -> Pattern:
        """A pattern from an array of states, indexed [y, x], with its corner at the origin.

        On a bounded grid, the array lies in the middle.
        """
        import numpy as np

        given = np.asarray(array)
        if given.ndim != 2:
            raise ValueError(f"the array must have two dimensions, not {given.ndim}")
        with np.errstate(invalid="ignore"):
            states = given.astype(np.uint8, copy=False)
        if states is not given and not np.array_equal(states, given):
            raise ValueError("states must be whole numbers from 0 to 255")
        pattern = wrap(_native.Pattern.from_array(states.tobytes(), states.shape[1], _rule(rule)))
        if _has_grid(pattern) and np.count_nonzero(pattern.to_numpy()) < np.count_nonzero(states):
            warnings.warn(_OUTSIDE_THE_GRID, stacklevel=2)
        return pattern

    @property
    def population(self) -> int:
        """The exact number of live cells."""
        return self._cells.population()

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """(left, top, width, height) of the box around the live cells, or None without any."""
        return self._cells.bounds()

    @property
    def rule(self) -> str:
        """The rule, in its usual spelling. `Pattern(pattern, rule)` changes it."""
        return str(self._cells.rule())

    @property
    def generation(self) -> int:
        """The generation that these cells belong to."""
        return self._cells.generation()

    @property
    def name(self) -> str | None:
        """The name that the pattern's file gives it."""
        return self._cells.notes()[0]

    @property
    def author(self) -> str | None:
        """Who its file says made it."""
        return self._cells.notes()[1]

    @property
    def comments(self) -> list[str]:
        """The lines of comment in its file."""
        return self._cells.notes()[2]

    def state(self, x: int, y: int) -> int:
        """The state of one cell."""
        return self._cells.state(x, y)

    def cells(self) -> list[tuple[int, int]]:
        """The (x, y) of each live cell, in reading order."""
        return self._cells.cells()

    def states(self) -> dict[tuple[int, int], int]:
        """The state at each (x, y) that is not in state 0, in reading order."""
        return {(x, y): state for x, y, state in self._cells.states()}

    def to_numpy(self, area: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in (left, top, width, height), indexed [y, x].

        By default that is the box around the cells that are not in state 0.
        """
        import numpy as np

        left, top, width, height = area or self._cells.extent() or (0, 0, 0, 0)
        states = self._cells.to_array((left, top, width, height))
        return np.frombuffer(states, dtype=np.uint8).reshape(height, width)

    def advance(self, generations: int = 1) -> Pattern:
        """The pattern so many generations later.

        A negative number takes ships and other periodic objects back, if they did not touch.
        """
        if generations < 0:
            return wrap(self._cells.rewound(-generations))
        return wrap(self._cells.advanced(generations))

    def shift(self, dx: int, dy: int) -> Pattern:
        """The pattern moved to the right and down."""
        return wrap(self._cells.shifted(dx, dy))

    def flip_x(self) -> Pattern:
        """The pattern with each x made -x."""
        return wrap(self._cells.flipped_x())

    def flip_y(self) -> Pattern:
        """The pattern with each y made -y."""
        return wrap(self._cells.flipped_y())

    def rotate(self, quarter_turns: int = 1) -> Pattern:
        """The pattern turned clockwise about the cell at the origin."""
        return wrap(self._cells.rotated(quarter_turns % 4))

    def crop(self, left: int, top: int, width: int, height: int) -> Pattern:
        """Only the cells in this box."""
        return wrap(self._cells.cropped((left, top, width, height)))

    def at_origin(self) -> Pattern:
        """The pattern moved so that the box around its cells starts at (0, 0)."""
        left, top, _, _ = self._cells.extent() or (0, 0, 0, 0)
        return self.shift(-left, -top)

    def __or__(self, other: Pattern) -> Pattern:
        return wrap(self._cells | other._cells) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return wrap(self._cells & other._cells) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return wrap(self._cells ^ other._cells) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return wrap(self._cells - other._cells) if isinstance(other, Pattern) else NotImplemented

    def identify(self, effort: int = _native.DEFAULT_EFFORT) -> Identity:
        """What the pattern is, as far as `effort` generations show."""
        return read_identity(_native.identify(self._cells, effort))

    def census(self, effort: int = _native.DEFAULT_EFFORT) -> Census:
        """What the pattern leaves. It is a ValueError if it does not settle within `effort`."""
        return read_census(_native.census(self._cells, effort))

    def rle(self) -> str:
        """The pattern as RLE."""
        return self._cells.text("rle")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file in the format of its extension, and warns of what that cannot hold."""
        self._cells.save(path)

    def render(
        self,
        path: str | os.PathLike[str],
        generations: int | None = None,
        *,
        step: int | None = None,
        cell_size: int | None = None,
        theme: str | None = None,
        light: bool = False,
        follow: bool = False,
    ) -> None:
        """Draws a PNG or an SVG of a generation, or a GIF of the run up to it."""
        self._cells.render(path, _look(generations, step, cell_size, None, theme, light, follow))

    def play(
        self,
        generations: int | None = None,
        *,
        step: int | None = None,
        cell_size: int | None = None,
        theme: str | None = None,
        light: bool = False,
        follow: bool = False,
    ) -> Film:
        """A film for a notebook. By default a periodic pattern plays in a seamless loop."""
        look = _look(generations, step, cell_size, _NOTEBOOK_SIZE, theme, light, follow)
        return Film(self._cells.picture(True, look))

    def _repr_png_(self) -> bytes:
        return self._cells.picture(False, _look(fit=_NOTEBOOK_SIZE))

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        facts = f"population {self.population:,} at generation {self.generation:,} in {self.rule}"
        return f"<Pattern{name}: {facts}>"

    def __bool__(self) -> bool:
        return self._cells.extent() is not None

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __reduce__(self) -> tuple[Callable[[str], Pattern], tuple[str]]:
        # Macrocell holds a pattern of any size, with its place, its generation and its rule's file.
        return Pattern, (self._cells.text("mc"),)


def wrap(cells: _native.Pattern) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._cells = cells
    return pattern


def _is_pattern_text(source: str) -> bool:
    """Whether it is lines of text, or RLE or JSON on one line. Anything else names a pattern."""
    is_text = "\n" in source or source.endswith(("!", "]"))
    return is_text and not source.startswith(("text:", "hashsoup:"))


def _from_states(states: Mapping[tuple[int, int], int], rule: str) -> Pattern:
    cells = [(x, y, state) for (x, y), state in states.items()]
    pattern = wrap(_native.Pattern.from_states(cells, _rule(rule)))
    if _has_grid(pattern) and any(state and not pattern.state(x, y) for x, y, state in cells):
        warnings.warn(_OUTSIDE_THE_GRID, stacklevel=3)
    return pattern


def _has_grid(pattern: Pattern) -> bool:
    return ":" in pattern.rule


def _rule(text: str) -> _native.Rule:
    return _native.Rule(text, [])


def _look(
    generations: int | None = None,
    step: int | None = None,
    cell_size: int | None = None,
    fit: tuple[int, int] | None = None,
    theme: str | None = None,
    light: bool = False,
    follow: bool = False,
) -> _native._Look:
    return {
        "generations": generations,
        "step": step,
        "cell_size": cell_size,
        "fit": fit,
        "theme": theme,
        "light": light,
        "follow": follow,
    }
