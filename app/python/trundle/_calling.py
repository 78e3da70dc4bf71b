"""Runs a command of the registry."""

import concurrent.futures
import contextlib
import json
import pathlib
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from . import _core
from ._errors import Caveat, InputError, error_from
from ._result import Result
from ._words import each_of, is_one_list, listed, repeated_words, word

Progress: TypeAlias = Callable[[float, str], object]
Words: TypeAlias = dict[str, list[str]]

OPTIONS = {command["name"]: command["options"] for command in _core.commands()}
# Their reports name the folder in place of giving what they made.
NEED_NO_FOLDER = {"import", "export"}
SECONDS_BETWEEN_LOOKS = 0.1


def words_of(option: "_core.Option", value: object) -> list[str]:
    name = option["name"]
    is_required = name[0] not in "-["
    if option["is_flag"] and isinstance(value, str):
        raise TypeError(f"{name} takes True or False, and not {value!r}")
    if option["is_flag"] or (value is None and not is_required):
        return ["true"] if value else []
    if isinstance(value, Iterator):
        value = list(value)  # it is read twice
    if not option["is_repeated"]:
        words = [listed(name, value) if "," in option["value"] else word(name, value)]
    elif "," in option["value"] and "=" not in option["value"] and is_one_list(value):
        words = [listed(name, value)]
    elif name.startswith("-"):
        words = repeated_words(name, value)
    else:
        words = [word(name, each) for group in each_of(value) for each in each_of(group)]
    # Running all scenarios, when a filter has left none, would answer another question.
    if "" in words or (not words and "=" not in option["value"]):
        raise InputError(f"{name}: needs a value", "needs a value", name)
    return words


def watched(call: _core.Call, work: Callable[[], str], progress: Progress | None) -> str:
    """Does the work on another thread, since Python hears Ctrl+C only on one that runs Python."""
    with concurrent.futures.ThreadPoolExecutor(1, "trundle") as worker:
        try:
            answer = worker.submit(work)
            while not concurrent.futures.wait([answer], SECONDS_BETWEEN_LOOKS).done:
                share, doing = call.progress()
                if progress and doing:
                    progress(share, doing)
        finally:
            call.stop()
    return answer.result()


def saved_files(answer: Mapping[str, Any]) -> dict[str, bytes]:
    if answer["out"] is None:
        return {}
    names = [*answer["details"]["files"], "summary.json", "SHA256SUMS"]
    return {name: pathlib.Path(answer["out"], name).read_bytes() for name in names}


def study_of(call: _core.Call, words: Words, files: Mapping[str, bytes]) -> _core.Study | None:
    if "FILE" in words:
        return _core.load(words["FILE"][0], {})
    study = call.study()
    if study is None or "study.toml" not in files:
        return study
    ran = study.outline()
    return study.rewritten(ran["name"], files["study.toml"].decode(), ran["is_built_in"])


def perform(command: str, given: Mapping[str, object], progress: Progress | None = None) -> Result:
    """`given` has a value or None for each option, by its name on the command line."""
    from ._study import Study, core_of  # which imports this module

    studies = [core_of(each) for group in each_of(given.get("STUDY", ()))
               for each in each_of(group)]
    words = {option["name"]: [each.outline()["name"] for each in studies]
             if option["name"] == "STUDY" else words_of(option, given[option["name"]])
             for option in OPTIONS[command]}
    call = _core.Call()
    with contextlib.ExitStack() as stack:
        # The tables are those of the files, so they are the same as the command line's.
        if words.get("--out") == [] and not words.get("--shard") and command not in NEED_NO_FOLDER:
            words["--out"] = [stack.enter_context(tempfile.TemporaryDirectory(prefix="trundle-"))]
        answer = json.loads(watched(call, lambda: call.perform(command, words, studies), progress))
        if error := answer["error"]:
            raise error_from(answer["status"], error["message"], error["cause"], error["key"],
                             error["place"])
        files = saved_files(answer)
    for caveat in answer["warnings"]:
        warnings.warn(caveat, Caveat, stacklevel=3)
    study = study_of(call, words, files)
    printed = call.text().decode(errors="replace")
    return Result(answer, printed, files, Study._of(study) if study else None)
