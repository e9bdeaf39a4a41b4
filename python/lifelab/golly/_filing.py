"""Commands that read and write files."""

import runpy
import tempfile
from pathlib import Path

from .. import _native
from ._cell_lists import cells_of, list_of
from ._folders import rule_folders
from ._session import command, session

__all__ = ["getinfo", "getpath", "load", "open", "save", "store"]


def opening() -> "_native._Opening":
    folders = rule_folders()
    return {"rule": None, "seed": None, "density": None, "symmetry": None, "folders": folders}


def _read(filename: str) -> _native.Pattern:
    return _native.Pattern.open(str(Path(filename).absolute()), opening())


def _write(pattern: _native.Pattern, filename: str, extension: str) -> None:
    """A script names the format, and the file's own name need not agree with it."""
    if filename.endswith(f".{extension}"):
        pattern.save(filename)
        return
    with tempfile.TemporaryDirectory(dir=Path(filename).parent) as folder:
        written = Path(folder, f"pattern.{extension}")
        pattern.save(written)
        written.replace(filename)


@command
def open(filename: str, remember: bool = False) -> None:
    """Loads a pattern into the layer, or runs another script. A page of text is left unshown."""
    path = Path(filename)
    if path.suffix == ".py":
        runpy.run_path(filename, run_name="__main__")
    elif path.suffix not in (".htm", ".html", ".doc"):
        session.board.start_with(_read(filename), str(path.absolute()))
        session.layer.name = path.name


@command
def save(filename: str, format: str, remember: bool = False) -> None:
    """Writes the board as "rle", "rle.gz", "mc" or "mc.gz"."""
    if format.lower() not in ("rle", "rle.gz", "mc", "mc.gz"):
        raise ValueError(f"there is no format {format!r}")
    _write(session.board.universe.pattern(), filename, format.lower())


@command
def load(filename: str) -> list[int]:
    """The cells of a pattern file, with the corner of their box at (0, 0)."""
    pattern = _read(filename)
    left, top, _, _ = pattern.extent() or (0, 0, 0, 0)
    return list_of(pattern.shifted(-left, -top).states(), with_states=pattern.rule().states() > 2)


@command
def store(cell_list: list[int], filename: str, description: str | None = None) -> None:
    """Writes cells as RLE. The description is not kept."""
    _write(session.board.pattern_of(cells_of(cell_list)), filename, "rle")


def getinfo() -> str:
    """The comments of the pattern that was opened."""
    name, author, comments = session.board.universe.pattern().notes()
    lines = [("#N", name), ("#O", author), *(("#C", comment) for comment in comments)]
    return "".join(f"{mark} {text}\n" for mark, text in lines if text is not None)


def getpath() -> str:
    """The path of the pattern that was opened, or nothing."""
    return session.board.path
