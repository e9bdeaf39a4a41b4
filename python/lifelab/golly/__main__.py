"""Runs a script written for Golly."""

import argparse
import contextlib
import os
import re
import runpy
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

from .. import _native, golly
from ._filing import opening
from ._session import session


def _selection(text: str) -> list[int] | None:
    """The box, or None for the one around all the cells."""
    if text == "all":
        return None
    if found := re.fullmatch(r"(-?\d+),(-?\d+),([1-9]\d*)x([1-9]\d*)", text):
        return [int(number) for number in found.groups()]
    raise argparse.ArgumentTypeError("expected X,Y,WxH, such as 0,0,16x16, or all")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m lifelab.golly", description=__doc__)
    parser.add_argument("script", type=Path, metavar="SCRIPT")
    parser.add_argument(
        "pattern", nargs="?", metavar="PATTERN", help="the board to start with; - is standard input"
    )
    parser.add_argument(
        "--select", type=_selection, default=[], metavar="X,Y,WxH", help="the selection, or all"
    )
    parser.add_argument(
        "--answer", action="append", default=[], metavar="TEXT", help="answers the next question"
    )
    parser.add_argument("--clipboard", type=Path, metavar="FILE", help="the clipboard's text")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="takes the board that is left; - is standard output"
    )

    # argparse would take a value such as -5,-5,10x10 for an option, unless it is joined to its own.
    words = iter(sys.argv[1:])
    joined = [f"{it}={next(words, '')}" if it in ("--select", "--answer") else it for it in words]
    return parser.parse_intermixed_args(joined)


def _check_writable(output: Path) -> None:
    """Fails now if the board cannot be saved under this name, so that no script's work is lost."""
    if not output.parent.is_dir():
        raise ValueError(f"there is no folder {output.parent}")
    with tempfile.TemporaryDirectory() as folder:
        session.board.universe.pattern().save(Path(folder, output.name))


def _prepare(arguments: argparse.Namespace) -> None:
    if not arguments.script.is_file():
        raise ValueError(f"there is no script {arguments.script}")
    output = None if arguments.output in (None, "-") else Path(arguments.output)
    if output:
        _check_writable(output)
    if arguments.pattern is not None:
        path = Path(arguments.pattern)
        with warnings.catch_warnings(record=True) as losses:
            warnings.simplefilter("always")
            pattern = _native.Pattern.open(arguments.pattern, opening())
        for loss in losses:
            golly.show(f"lifelab: warning: {loss.message}")
        if losses and output and output.exists() and path.exists() and output.samefile(path):
            raise ValueError(f"{path} is the input, and part of it would be lost; write elsewhere")
        session.board.start_with(pattern, str(path.absolute()) if path.is_file() else "")
        session.layer.name = path.name
    if arguments.clipboard:
        session.clipboard = arguments.clipboard.read_text(encoding="utf-8-sig")
    golly.select(golly.getrect() if arguments.select is None else arguments.select)
    session.answers = arguments.answer


def _run(script: Path) -> int:
    """Runs the script as Golly would, in its own folder, and gives its exit status."""
    sys.modules["golly"] = golly
    sys.path[0] = str(script.parent)
    sys.path.append(str(Path(__file__).parent / "modules"))
    sys.argv = [str(script)]
    os.chdir(script.parent)
    try:
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as ending:
        if isinstance(ending.code, str):
            golly.show(ending.code)
        return 1 if ending.code else 0
    except KeyboardInterrupt:
        return 130
    finally:
        os.chdir(session.first_folder)
    return 0


def _show_failure(error: Exception, script: Path) -> None:
    """Prints the traceback from the script's first line on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(script):
        frames = frames.tb_next
    golly.show("".join(traceback.format_exception(type(error), error, frames)).rstrip())


def main() -> int:
    """Runs the script that the arguments name, and gives the exit status."""
    arguments = _arguments()
    try:
        _prepare(arguments)
        script, clipboard = arguments.script.absolute(), session.clipboard
        # What the script prints must not get mixed with the board.
        with contextlib.redirect_stdout(sys.stderr if arguments.output == "-" else sys.stdout):
            try:
                status = _run(script)
            except Exception as error:
                _show_failure(error, script)
                return 1
        if session.clipboard != clipboard:
            golly.show(f"The script left this on the clipboard:\n{session.clipboard}")
        if arguments.output == "-":
            sys.stdout.buffer.write(session.board.universe.pattern().text("rle").encode())
        elif arguments.output:
            session.board.universe.pattern().save(arguments.output)
    except (OSError, ValueError) as error:
        golly.show(f"lifelab: {error}")
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
