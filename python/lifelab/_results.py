"""What `identify` and `census` find. The attributes are the keys of the commands' JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Tally:
    """How many there are of one object."""

    apgcode: str
    name: str | None
    count: int
    period: int
    speed: str | None


@dataclass(frozen=True)
class Emitted(Tally):
    """What a gun, a puffer or a rake makes in each of its periods, and which way that goes."""

    heading: str | None


@dataclass(frozen=True)
class Census:
    """What a pattern settles into, with the commonest objects first."""

    lifespan: int
    population: int
    objects: list[Tally]


@dataclass(frozen=True, repr=False)
class Identity:
    """What a pattern is. Whatever does not apply to its kind is None."""

    kind: str
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    apgcode: str | None
    name: str | None
    lifespan: int | None
    objects: list[Tally] | None
    heat: float | None
    min_population: int | None
    max_population: int | None
    mod: int | None
    width: int | None
    height: int | None
    rotor: int | None
    stator: int | None
    volatility: float | None
    strict_volatility: float | None
    mechanism: str | None
    mechanism_period: int | None
    mechanism_speed: str | None
    heading: str | None
    emits: list[Emitted] | None
    min_rule: str | None
    max_rule: str | None
    lanes: float | None
    delay: float | None
    reason: str | None

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        known = (f"{name}={value!r}" for name, value in values if value is not None)
        return f"Identity({', '.join(known)})"


def read_census(text: str) -> Census:
    keys = json.loads(text)
    keys["objects"] = [Tally(**row) for row in keys["objects"]]
    return Census(**keys)


def read_identity(text: str) -> Identity:
    keys = json.loads(text)
    keys["objects"] = keys["objects"] and [Tally(**row) for row in keys["objects"]]
    keys["emits"] = keys["emits"] and [Emitted(**row) for row in keys["emits"]]
    return Identity(**keys)
