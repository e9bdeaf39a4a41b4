"""The `golly` module that Golly's scripts import, with no window.

`python -m lifelab.golly SCRIPT` runs a script with it.
"""

# Each module lists its commands in `__all__`.
# ruff: noqa: F403
from ._cell_lists import *
from ._cells import *
from ._clipboard import *
from ._control import *
from ._filing import *
from ._folders import *
from ._layers import *
from ._person import *
from ._selection import *
from ._window import *
