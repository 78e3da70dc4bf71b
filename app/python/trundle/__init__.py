"""Trundle: will this controller still work on the robot you really build?

    import trundle

    study = trundle.load("balancer")
    study["robot.mass"] = "2.8 kg"
    print(study.qualify().runs["passed"].mean())

Each command of trundle-cli that takes a study is a method of Study, and the others are functions.
"""

import pathlib as _pathlib

from . import _core
from ._commands import *  # noqa: F401, F403
from ._errors import Caveat as Caveat, Error as Error, InputError as InputError  # noqa: F401
from ._linear import LinearModel as LinearModel  # noqa: F401
from ._result import Result as Result  # noqa: F401
from ._study import Study as Study, load as load  # noqa: F401
from ._tables import Table as Table  # noqa: F401

__version__ = _core.version


def _program_folder() -> _pathlib.Path:
    """Installed, this package is in PREFIX/lib/python3*/*-packages; and built, in BUILD/python."""
    above = _pathlib.Path(__file__).resolve().parents
    return above[4 if above[1].name.endswith("-packages") else 2] / "bin"


_core.set_program_folder(str(_program_folder()))
