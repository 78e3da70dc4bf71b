"""Python's values as the words that the command line would be given."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._errors import InputError

PathName: TypeAlias = str | os.PathLike[str]
Quantity: TypeAlias = float | str  # in SI, or with its unit as in "140 mm"
Quantities: TypeAlias = Quantity | Iterable[Quantity]
Assignments: TypeAlias = Mapping[str, Any] | str | Iterable[str]


def plain(value: object) -> object:
    """NumPy's and pandas's numbers and arrays become Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def each_of(value: object) -> list[object]:
    """The items of a collection, or else the one value."""
    value = plain(value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return [value]
    return list(value)


def word(option: str, value: object) -> str:
    value = plain(value)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise TypeError(f"{option} takes text, a number or a path, and not {value!r}")
    text = str(value)
    if re.search("[\\0\\ud800-\\udfff]", text):
        raise InputError(f"{option}: {text!r} is not valid text", key=option)
    return text


def listed(option: str, value: object) -> str:
    return ",".join(word(option, each) for each in each_of(value))


def is_one_list(value: object) -> bool:
    """As [1, 2] is, where [[1, 2], [3, 4]] and ["1,2", "3,4"] are two."""
    return all(isinstance(each, int | float) or (isinstance(each, str) and "," not in each)
               for each in map(plain, each_of(value)))


def toml(key: str, value: object) -> str:
    value = plain(value)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        items = (f"{toml_key(str(name))} = {toml(key, each)}" for name, each in value.items())
        return "{ " + ", ".join(items) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(toml(key, each) for each in value) + "]"
    raise TypeError(f"{key} takes text, a number, a bool, a list or a dict, and not {value!r}")


def toml_key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else toml(name, name)


def repeated_words(option: str, value: object) -> list[str]:
    """For an option that may be repeated. A mapping gives it each KEY=VALUE."""
    if option == "--set" and hasattr(value, "to_dict"):  # a row of pandas
        value = value.to_dict()
    if not isinstance(value, Mapping):
        return [listed(option, each) for each in each_of(value)]
    if option == "--set":
        return [f"{key}={toml(key, each)}" for key, each in value.items()]
    return [key if each is None else f"{key}={listed(option, each)}" for key, each in value.items()]
