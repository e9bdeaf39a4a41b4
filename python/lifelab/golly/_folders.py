"""The folders that a script may ask for, and the rules in them."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path

from .. import _native
from ._session import command, session

__all__ = ["getdir", "setdir"]

# Under the home folder. What a script leaves in these is still there the next time.
_LASTING = {
    "app": ".golly",
    "data": ".golly",
    "rules": ".golly/Rules",
    "download": ".golly/Downloads",
    "files": ".golly/Patterns",
    "patterns": ".golly/Patterns",
    "scripts": ".golly/Scripts",
}


def _folder(name: str) -> Path:
    if name in session.folders:
        return session.folders[name]
    if name == "temp":
        session.folders[name] = Path(tempfile.mkdtemp(prefix="lifelab-"))
        atexit.register(shutil.rmtree, session.folders[name], ignore_errors=True)
        return session.folders[name]
    if name not in _LASTING:
        raise ValueError(f"there is no folder called {name!r}")
    return Path.home() / _LASTING[name]


@command
def getdir(name: str) -> str:
    """The path of one of Golly's folders, with a separator at its end."""
    _folder(name).mkdir(parents=True, exist_ok=True)
    return f"{_folder(name)}{os.sep}"


@command
def setdir(name: str, path: str) -> None:
    """Has `getdir` give another folder, until the script ends."""
    if not Path(path).is_dir():
        raise ValueError(f"there is no folder {path}")
    session.folders[name] = Path(path)


def rule_folders() -> tuple[Path, ...]:
    return _folder("rules"), Path.cwd()


def find_rule(text: str) -> _native.Rule:
    """Scripts switch rules in their inner loops, so a file is compiled again only if it changed."""
    name = text.partition(":")[0]
    kinds = ("rule", "table", "tree") if "/" not in name and len(name) < 200 else ()
    files = (folder / f"{name}.{kind}" for folder in rule_folders() for kind in kinds)
    contents = tuple(file.read_bytes() for file in files if file.is_file())
    return _compiled(text, rule_folders(), contents)


@functools.lru_cache(maxsize=64)
def _compiled(text: str, folders: tuple[Path, ...], _contents: tuple[bytes, ...]) -> _native.Rule:
    return _native.Rule(text, folders)
