"""Loads, reads, edits and saves a study."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from ._commands import Analyses
from ._words import Assignments, PathName, repeated_words, word


class Study(Analyses):
    """A robot, its uncertainty, a controller, scenarios and gates.

    `trundle.load` gives one from a file or a built-in name, and `Study(text)` one from TOML.

    `study[key]` reads, changes and deletes a key, spelt as for --set. A number is read in SI, and
    may be written in SI or as text with its unit. An edit changes the study's text, which keeps its
    comments. An edit that is refused raises InputError, and leaves the study as it was.
    """

    __module__ = "trundle"
    __iter__ = None  # or Python would count up through __getitem__

    def __init__(self, text: str, name: str = "unsaved study") -> None:
        self._core = _core.read(name, text, False)

    @classmethod
    def _of(cls, core: _core.Study) -> "Study":
        study = cls.__new__(cls)
        study._core = core
        return study

    @property
    def name(self) -> str:
        """Its built-in name, or its file as that was given."""
        return self._core.outline()["name"]

    @property
    def kind(self) -> str:
        """The kind of robot, such as "balancer"."""
        return self._core.outline()["model"]

    @property
    def text(self) -> str:
        """Its TOML, with every edit. Assigning to it is an edit too."""
        return self._core.outline()["text"]

    @text.setter
    def text(self, text: str) -> None:
        self._core = self._core.rewritten(self.name, text, self._core.outline()["is_built_in"])

    @property
    def values(self) -> dict[str, float | bool | str]:
        """Each key of the robot, controller and gates, with defaults and computed gains."""
        return self._core.values()

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The lowest and highest value of each uncertain parameter, in SI."""
        return self._core.outline()["ranges"]

    @property
    def scenarios(self) -> list[str]:
        """The names of its scenarios."""
        return self._core.outline()["scenarios"]

    @property
    def configurations(self) -> list[str]:
        """The names of the robots that `qualify` runs, "nominal" first."""
        return self._core.outline()["configurations"]

    @property
    def caveats(self) -> list[str]:
        """The reasons to trust any of its results less. A result may add its own."""
        return self._core.outline()["caveats"]

    def __getitem__(self, key: str) -> Any:
        key, values = word("a key", key), self.values
        if key in values:
            return values[key]
        if written := self._core.written(key):
            return in_si(tomllib.loads(f"value = {written}")["value"], key)
        near = difflib.get_close_matches(key, values, 1)
        raise KeyError(f"{self.name} has no single value for {key}"
                       + (f"; did you mean {near[0]}?" if near else ""))

    def __contains__(self, key: str) -> bool:
        return key in self.values or bool(self._core.written(word("a key", key)))

    def __setitem__(self, key: str, value: object) -> None:
        self.update({key: value})

    def __delitem__(self, key: str) -> None:
        """The key takes its default again. A range, or an entry of a list, is removed."""
        text = self._core.text_without(word("a key", key))
        if text == self.text:
            raise KeyError(f"the text of {self.name} does not have {key}")
        self.text = text

    def update(self, values: Assignments = (), *, part: str | Iterable[str] = ()) -> None:
        """Makes several edits as one, so that only their outcome has to be valid.

        Args:
            values: New values by their keys.
            part: Motors, IMUs or packs of the catalogue, to fit to the robot.
        """
        self._core = self._core.with_options(edit_words(values, part))

    def save(self, file: PathName) -> None:
        """Writes its text, in place of any file of that name. The study then goes by that name."""
        name = word("file", file)
        self._core.write(name)
        self._core = self._core.rewritten(name, self.text, False)

    def copy(self) -> "Study":
        """Another study, which edits of this one leave alone."""
        return Study._of(self._core)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Study":
        return self.copy()

    def __getstate__(self) -> tuple[str, str, bool]:
        """No file can grant leave to run code, so a pickle holds none."""
        return self.name, self.text, self._core.outline()["is_built_in"]

    def __setstate__(self, state: tuple[str, str, bool]) -> None:
        self._core = _core.read(*state)

    def __repr__(self) -> str:
        return f"<study {self.name!r} of a {self.kind}>"


def in_si(value: object, key: str) -> object:
    if isinstance(value, list):
        return [in_si(each, key) for each in value]
    if isinstance(value, Mapping):
        return {name: in_si(each, name) for name, each in value.items()}
    if not isinstance(value, str) or key.endswith(("name", "description")):
        return value
    quantity = _core.quantity(value)
    return value if quantity is None else quantity


def edit_words(values: Assignments, parts: str | Iterable[str]) -> dict[str, list[str]]:
    return {"--set": repeated_words("--set", values), "--part": repeated_words("--part", parts)}


def core_of(study: object) -> _core.Study:
    return study._core if isinstance(study, Study) else _core.load(word("STUDY", study), {})


def load(study: PathName, *, set: Assignments = (), part: str | Iterable[str] = (),
         plugin: PathName | None = None, firmware: PathName | None = None) -> Study:
    """Reads a study's file, or a built-in study.

    A study never runs code just because its file names it. Name the code here, or when you run an
    analysis.

    Args:
        study: A file, or a built-in name.
        set: New values by their keys.
        part: Motors, IMUs or packs of the catalogue, to fit to the robot.
        plugin: Your own controller, a C library or a Python file, to run in place of the study's.
        firmware: An .elf file, a .hex file or a sketch folder, likewise.
    """
    named = {"--plugin": plugin, "--firmware": firmware}
    code = {option: [word(option, file)] for option, file in named.items() if file is not None}
    return Study._of(_core.load(word("STUDY", study), edit_words(set, part) | code))
