"""Conway's Game of Life and its relatives, on very fast engines.

>>> import lifelab
>>> gun = lifelab.Pattern("gosper")
>>> gun.advance(2**40).population
183251938004
>>> gun.identify().period
30
"""

from . import _native, search
from ._collisions import Collision, collide
from ._pattern import Film, Pattern, presets
from ._results import Census, Emitted, Identity, Tally
from ._soups import Find, Methuselah, Survey, survey

__version__ = _native.VERSION

__all__ = [
    "Census",
    "Collision",
    "Emitted",
    "Film",
    "Find",
    "Identity",
    "Methuselah",
    "Pattern",
    "Survey",
    "Tally",
    "collide",
    "presets",
    "search",
    "survey",
]
