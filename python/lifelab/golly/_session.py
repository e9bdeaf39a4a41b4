"""All that a running script can change."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ParamSpec, TypeVar

from ._board import Board

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass
class Layer:
    board: Board = field(default_factory=Board)
    name: str = "untitled"
    # Nothing is shown, but a script may read back what it has set.
    position: tuple[int, int] = (0, 0)
    magnification: int = 0
    colours: dict[int, list[int]] = field(default_factory=dict)


@dataclass
class Session:
    layers: list[Layer] = field(default_factory=lambda: [Layer()])
    current: int = 0
    clipboard: str = ""
    answers: list[str] = field(default_factory=list)
    unanswered: set[str] = field(default_factory=set)
    folders: dict[str, Path] = field(default_factory=dict)
    # Where the runner was started. The script runs in its own folder.
    first_folder: Path = field(default_factory=Path.cwd)
    options: dict[str, int] = field(default_factory=lambda: {"drawingstate": 1, "savexrle": 1})
    colours: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    cursor: str = "Draw"
    # The calls of `getevent` since any other command.
    idle_polls: int = 0
    # When to remark on them, by a clock that runs only while the script sleeps.
    remark_after: float = 0

    @property
    def layer(self) -> Layer:
        return self.layers[self.current]

    @property
    def board(self) -> Board:
        return self.layers[self.current].board


session = Session()


def command(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Marks a command that does some work. Scripts expect its errors to be RuntimeErrors."""

    @functools.wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        session.idle_polls = 0
        try:
            return function(*arguments, **keywords)
        except ValueError as error:
            raise RuntimeError(f"{function.__name__}: {error}") from None

    return call
