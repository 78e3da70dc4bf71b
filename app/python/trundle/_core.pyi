from typing import TypedDict, final, type_check_only

_Words = dict[str, list[str]]

version: str


@type_check_only
class Option(TypedDict):
    name: str
    value: str
    help: str
    is_flag: bool
    is_repeated: bool


@type_check_only
class Command(TypedDict):
    name: str
    summary: str
    options: list[Option]


@type_check_only
class Outline(TypedDict):
    name: str
    text: str
    is_built_in: bool
    model: str
    ranges: dict[str, tuple[float, float]]
    scenarios: list[str]
    configurations: list[str]
    caveats: list[str]


@final
class Study:
    def outline(self) -> Outline: ...
    def values(self) -> dict[str, float | bool | str]: ...
    def written(self, key: str, /) -> str | None: ...
    def text_without(self, key: str, /) -> str: ...
    def rewritten(self, name: str, text: str, is_built_in: bool, /) -> Study: ...
    def with_options(self, words: _Words, /) -> Study: ...
    def write(self, file: str, /) -> None: ...


@final
class Call:
    def perform(self, command: str, words: _Words, studies: list[Study], /) -> str: ...
    def study(self) -> Study | None: ...
    def text(self) -> bytes: ...
    def stop(self) -> None: ...
    def progress(self) -> tuple[float, str]: ...


def commands() -> list[Command]: ...
def load(name: str, words: _Words, /) -> Study: ...
def read(name: str, text: str, is_built_in: bool, /) -> Study: ...
def quantity(text: str, /) -> float | None: ...
def set_program_folder(folder: str, /) -> None: ...
