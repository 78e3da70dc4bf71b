"""Usage: write_commands.py CORE FILE. Writes a typed function or method for each command.

CORE is the compiled module, whose registry gives their names, options and help.
"""

import importlib
import keyword
import pathlib
import sys
import textwrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trundle._core import Command, Option

OPENING = '''"""The commands of trundle-cli. The build writes this file from their descriptors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._calling import Progress, perform
from ._result import Result
from ._words import Assignments, PathName, Quantities, Quantity

if TYPE_CHECKING:
    from ._study import Study

__all__ = {functions}


class Analyses:
    """What can be done with a study."""
'''

RENAMED = {"import": "import_urdf"}
# A method of this name would make a study pass for a mapping.
NOT_METHODS = {"keys"}
PROGRESS_HELP = "Called now and then with the share that is done, and a few words on it"


def python_name(name: str) -> str:
    plain = name.strip("-[]").lower().replace("-", "_")
    return plain + "_" if keyword.iskeyword(plain) else plain


def is_positional(option: "Option") -> bool:
    return not option["name"].startswith("-")


def type_of_one(option: "Option") -> str:
    """Goes by the word that stands for the value in the help."""
    value = option["value"]
    if option["name"] == "STUDY":
        return "Study | PathName"
    if is_positional(option) or value.startswith(("FILE", "DIR", "LOG", "YAML")):
        return "PathName"
    if "," in value:
        return "Quantities"
    return {"N": "float", "NAME": "str", "KIND": "str", "KEY": "str"}.get(value, "Quantity")


def declaration(option: "Option") -> str:
    name, one = python_name(option["name"]), type_of_one(option)
    several = f"{one} | Iterable[{one}]"
    if option["is_flag"]:
        return f"{name}: bool = False"
    if is_positional(option) and option["is_repeated"]:
        return f"*{name}: {several}"
    if is_positional(option) and not option["name"].startswith("["):
        return f"{name}: {one}"
    if "=" in option["value"]:
        return f"{name}: Assignments | None = None"
    return f"{name}: {several if option['is_repeated'] else one} | None = None"


def docstring(command: "Command", entries: list[tuple[str, str]]) -> str:
    lines = [*textwrap.wrap(command["summary"] + ".", 88), ""]
    lines += [f"It does what `trundle-cli {command['name']}` does.", ""]
    lines += ["Args:"] if entries else []
    for name, meaning in entries:
        lines += textwrap.wrap(f"{name}: {meaning}.", 88, initial_indent=" " * 4,
                               subsequent_indent=" " * 8, break_on_hyphens=False)
    text = "\n".join(lines).strip().replace("\\", "\\\\").replace('"""', '\\"""')
    return f'"""{text}\n"""'


def definition(command: "Command", is_method: bool) -> str:
    options = sorted(command["options"], key=lambda option: not is_positional(option))
    given = {option["name"]: python_name(option["name"]) for option in options}
    if is_method:
        has_others = options[0]["is_repeated"]
        given["STUDY"] = "(self, *study)" if has_others else "self"
        options = options if has_others else options[1:]
    by_position = [declaration(each) for each in options if is_positional(each)]
    by_name = [declaration(each) for each in options if not is_positional(each)]
    entries = [(python_name(each["name"]), each["help"]) for each in options]
    takes_time = "--jobs" in given
    if takes_time:
        by_name.append("progress: Progress | None = None")
        entries.append(("progress", PROGRESS_HELP))
    if by_name and not any(each.startswith("*") for each in by_position):
        by_position.append("*")
    parameters = "".join(f"    {each},\n" for each in ["self"] * is_method + by_position + by_name)
    values = "".join(f'    "{option}": {value},\n' for option, value in given.items())
    call = f'return perform("{command["name"]}", {{\n{values}}}{", progress" * takes_time})'
    body = textwrap.indent(f"{docstring(command, entries)}\n{call}", " " * 4)
    return f"def {function_name(command)}(\n{parameters}) -> Result:\n{body}\n"


def function_name(command: "Command") -> str:
    return RENAMED.get(command["name"], python_name(command["name"]))


def takes_study(command: "Command") -> bool:
    first = [option["name"] for option in command["options"][:1]]
    return first == ["STUDY"] and command["name"] not in NOT_METHODS


def module_text(commands: list["Command"]) -> str:
    methods = [each for each in commands if takes_study(each)]
    functions = [each for each in commands if not takes_study(each)]
    names = "".join(f'    "{function_name(each)}",\n' for each in functions)
    return "".join([
        OPENING.format(functions=f"[\n{names}]"),
        *("\n" + textwrap.indent(definition(each, True), " " * 4) for each in methods),
        *("\n\n" + definition(each, False) for each in functions)])


if __name__ == "__main__":
    core, file = map(pathlib.Path, sys.argv[1:])
    # By itself, since its package needs the file that is being written.
    sys.path.insert(0, str(core.parent))
    file.write_text(module_text(importlib.import_module("_core").commands()), encoding="utf-8")
