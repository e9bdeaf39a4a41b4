"""The `lifelab` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with this process's arguments, and gives its exit status."""
    # The command handles Ctrl-C by itself. Python's handler would only be heard once it had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["lifelab", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
