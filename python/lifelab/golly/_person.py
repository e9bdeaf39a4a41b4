"""Commands that tell the person something, or ask."""

import sys
from os import sep
from typing import NoReturn

from ._session import session

__all__ = ["error", "exit", "getstring", "note", "opendialog", "os", "savedialog", "show", "warn"]


def show(message: object, _show_cancel: bool = True) -> None:
    """Writes a line to standard error. Text may come from a file, so control characters do not."""
    text = "".join(it if it.isprintable() or it in "\n\t" else " " for it in str(message))
    if text.strip():
        print(text, file=sys.stderr)


error = note = warn = show


def exit(message: str = "") -> NoReturn:
    """Ends the script. With a message, which Golly shows as an error, the exit status is 1."""
    show(message)
    sys.exit(1 if message else 0)


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    """The next --answer. After those it asks at a terminal, and elsewhere accepts `initial`."""
    if session.answers:
        return session.answers.pop(0)
    if sys.stdin and sys.stdin.isatty():
        show(f"{prompt} [{initial}]" if initial else prompt)
        return input() or initial
    # A script that did not like the answer would ask for ever.
    if prompt in session.unanswered:
        exit(f"There is no --answer for: {prompt}")
    session.unanswered.add(prompt)
    return initial


def opendialog(
    title: str = "Choose a file",
    types: str = "",
    _folder: str = "",
    name: str = "",
    _: bool = True,
) -> str:
    """A path, which is asked for as by `getstring`. A folder's ends with a separator."""
    answer = getstring(title, name)
    path = answer and str(session.first_folder / answer)
    return path.rstrip(sep) + sep if path and types == "dir" else path


savedialog = opendialog


def os() -> str:
    """One of "Windows", "Mac" and "Linux"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")
