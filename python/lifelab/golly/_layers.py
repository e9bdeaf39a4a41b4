"""Commands for layers."""

import copy
from dataclasses import replace

from ._board import Board
from ._session import Layer, command, session

__all__ = [
    "addlayer",
    "clone",
    "dellayer",
    "duplicate",
    "getlayer",
    "getname",
    "maxlayers",
    "movelayer",
    "numlayers",
    "setlayer",
    "setname",
]


def _checked(index: int | None) -> int:
    if index is None:
        return session.current
    if not 0 <= index < numlayers():
        raise ValueError(f"there is no layer {index}")
    return index


def _insert(layer: Layer) -> int:
    if numlayers() == maxlayers():
        raise ValueError("no more layers can be added")
    session.current += 1
    session.layers.insert(session.current, layer)
    return session.current


@command
def addlayer() -> int:
    """Adds an empty layer with the same rule after this one, goes to it, and gives its index."""
    return _insert(Layer(Board(session.board.rule, session.board.algorithm)))


@command
def clone() -> int:
    """Adds a layer that shares this one's board."""
    return _insert(replace(session.layer))


@command
def duplicate() -> int:
    """Adds a layer with a copy of this one's board."""
    board = copy.copy(session.board)
    board.replace(board.universe.pattern())
    return _insert(replace(session.layer, board=board, colours=dict(session.layer.colours)))


@command
def dellayer() -> None:
    """Removes this layer, and goes to the one before."""
    if numlayers() == 1:
        raise ValueError("there is only one layer")
    del session.layers[session.current]
    session.current = max(session.current - 1, 0)


@command
def movelayer(source: int, target: int) -> None:
    """Moves a layer to another place in the order, and goes to it."""
    source, session.current = _checked(source), _checked(target)
    session.layers.insert(target, session.layers.pop(source))


@command
def setlayer(index: int) -> None:
    """Goes to a layer."""
    session.current = _checked(index)


def getlayer() -> int:
    """This layer's index."""
    return session.current


def numlayers() -> int:
    """How many layers there are."""
    return len(session.layers)


def maxlayers() -> int:
    """How many layers there may be."""
    return 10


@command
def setname(name: str, index: int | None = None) -> None:
    """Names this layer, or another."""
    session.layers[_checked(index)].name = name


@command
def getname(index: int | None = None) -> str:
    """The name of this layer, or of another."""
    return session.layers[_checked(index)].name
