"""Commands for the window. There is none, so they at most remember what they are told."""

import math
import time
from typing import NoReturn

from ._control import number_in, numstates, spelled
from ._person import show
from ._session import session

__all__ = [
    "autoupdate",
    "check",
    "doevent",
    "dokey",
    "fit",
    "fitsel",
    "getcolor",
    "getcolors",
    "getcursor",
    "getevent",
    "getkey",
    "getmag",
    "getoption",
    "getpos",
    "getview",
    "getxy",
    "help",
    "overlay",
    "setcolor",
    "setcolors",
    "setcursor",
    "setmag",
    "setoption",
    "setpos",
    "settitle",
    "setview",
    "update",
    "visrect",
]

# A script that asks for an event this often, and does nothing else, is waiting for a person.
_MOST_IDLE_POLLS = 200_000
# One that sleeps between its calls may be waiting for another program, so it gets only a remark.
_SECONDS_BEFORE_REMARK = 3


def _nothing(*_arguments: object) -> None:
    """Does nothing: there is no window."""


autoupdate = check = doevent = dokey = fit = fitsel = help = settitle = setview = update = _nothing


def overlay(_command: str) -> NoReturn:
    """Fails: there is no window to draw in."""
    raise RuntimeError("overlay: lifelab runs scripts with no window, so there is no overlay")


def getxy() -> NoReturn:
    """Fails: there is no mouse."""
    raise RuntimeError("getxy: lifelab runs scripts with no window, so there is no mouse")


def getevent(_get: bool = True) -> str:
    """No event ever comes. It fails in a script that does nothing but wait for one."""
    session.idle_polls += 1
    slept = time.monotonic() - time.process_time()
    if session.idle_polls == 1:
        session.remark_after = slept + _SECONDS_BEFORE_REMARK
    elif slept > session.remark_after:
        session.remark_after = math.inf
        show("lifelab: if the script waits for the mouse or a key, none will come. Ctrl-C ends it.")
    if session.idle_polls > _MOST_IDLE_POLLS:
        raise RuntimeError(
            "getevent: the script waits for the mouse or a key, and lifelab runs it with no window"
        )
    return ""


getkey = getevent


def visrect(_rect_list: list[int]) -> bool:
    """Everything counts as visible."""
    return True


def getview(_index: int = -1) -> tuple[int, int]:
    """The size in pixels of an ordinary window."""
    return 800, 600


def setpos(x: str, y: str) -> None:
    """Sets the cell in the middle of the view."""
    session.layer.position = number_in(x), number_in(y)


def getpos(separator: str = "") -> tuple[str, str]:
    """The cell in the middle of the view, as strings."""
    x, y = session.layer.position
    return spelled(x, separator), spelled(y, separator)


def setmag(magnification: int) -> None:
    """Sets the magnification."""
    session.layer.magnification = min(magnification, 5)


def getmag() -> int:
    """The magnification."""
    return session.layer.magnification


def setcursor(name: str) -> str:
    """Sets the cursor, and gives the one before."""
    before, session.cursor = session.cursor, name
    return before


def getcursor() -> str:
    """The cursor's name."""
    return session.cursor


def setoption(name: str, value: int) -> int:
    """Sets an option, and gives its value before."""
    before, session.options[name] = getoption(name), int(value)
    return before


def getoption(name: str) -> int:
    """An option's value."""
    return session.options.get(name, 0)


def setcolor(name: str, red: int, green: int, blue: int) -> tuple[int, int, int]:
    """Sets the colour of a part of the window, and gives the one before."""
    before, session.colours[name] = getcolor(name), (red, green, blue)
    return before


def getcolor(name: str) -> tuple[int, int, int]:
    """The colour of a part of the window."""
    return session.colours.get(name, (128, 128, 128))


def setcolors(numbers: list[int]) -> None:
    """Sets colours from state, red, green and blue, or from the two ends of a gradient."""
    colours, live_states = session.layer.colours, range(1, numstates())
    if not numbers:
        colours.clear()
    elif len(numbers) == 6:
        for state in live_states:
            share = (state - 1) / max(len(live_states) - 1, 1)
            ends = zip(numbers[:3], numbers[3:], strict=True)
            colours[state] = [round(first + (last - first) * share) for first, last in ends]
    else:
        for start in range(0, len(numbers), 4):
            state, *colour = numbers[start : start + 4]
            colours.update(dict.fromkeys(live_states if state == -1 else [state], colour))


def getcolors(state: int = -1) -> list[int]:
    """State, red, green and blue, for one state or for each."""
    if state == -1:
        return [number for each in range(numstates()) for number in getcolors(each)]
    return [state, *session.layer.colours.get(state, [255 if state else 48] * 3)]
