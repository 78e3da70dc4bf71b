"""What a command found."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ._errors import Error
from ._linear import LinearModel, model_from
from ._tables import Table, Tables, table_from_csv, table_from_records

if TYPE_CHECKING:
    from ._study import Study


def tables_of(answer: Mapping[str, Any], files: Mapping[str, bytes]) -> Tables:
    """A file has every row and column, so it takes the place of the report's table of its name."""
    headings = {name: [column["name"] for column in about["columns"]]
                for name, about in answer["about"].items()}
    readers = {name: partial(table_from_records, headings[name], records)
               for name, records in answer["tables"].items() if headings[name]}
    readers |= {name.removesuffix(".csv"): partial(table_from_csv, name, contents)
                for name, contents in files.items() if name.endswith(".csv")}
    return Tables({name.replace("-", "_"): reader for name, reader in readers.items()})


class Result:
    """What a command found. `print` shows it as the terminal does.

    Each table is also an attribute, as in `result.runs` and `result.trace`.

    Attributes:
        command: Its name on the command line.
        passed: Whether trundle-cli would exit with status 0. `bool(result)` is the same.
        headline: The report's first line.
        summary: Its last lines.
        sentences: Its paragraphs.
        lists: Its lists, each with a "title" and "items".
        text: What it passes on untouched, such as an exported file.
        caveats: The reasons to trust it less.
        notes: What the command said as it worked.
        tables: NumPy's structured arrays by name: each CSV file, and the report's tables.
        about: The section, title, and columns' labels and units of each of the report's tables.
        details: What summary.json holds; empty if the command writes none.
        files: The bytes of each file that `out` would hold, by name.
    """

    __module__ = "trundle"

    def __init__(self, answer: Mapping[str, Any], printed: str, files: dict[str, bytes],
                 study: "Study | None") -> None:
        self.command: str = answer["command"]
        self.passed: bool = answer["status"] == 0
        self.headline: str = answer["headline"]
        self.summary: str = answer["summary"]
        self.sentences: list[str] = answer["sentences"]
        self.lists: list[dict[str, Any]] = answer["lists"]
        self.text: str = answer["text"]
        self.caveats: list[str] = answer["warnings"]
        self.notes: list[str] = answer["notes"]
        self.tables: Mapping[str, Table] = tables_of(answer, files)
        self.about: dict[str, Any] = answer["about"]
        self.details: dict[str, Any] = answer["details"] or {}
        self.files = files
        self._printed = printed
        self._study = study

    @property
    def study(self) -> "Study":
        """The study that the command made, as `tune` and `fit` do; or else the one that it ran."""
        if self._study is None:
            raise Error(f"{self.command} has no study")
        return self._study

    @property
    def models(self) -> dict[str, LinearModel]:
        """What `linear` found at each operating point, the one that was asked for first."""
        if "A" not in self.details:
            raise Error("only linear() gives a linear model, and only for a built-in controller")
        return {point["operating_point"]: model_from(point)
                for point in self.details["operating_points"]}

    @property
    def model(self) -> LinearModel:
        """What `linear` found at the operating point that was asked for."""
        return next(iter(self.models.values()))

    def __getattr__(self, name: str) -> Table:
        # While it is being unpickled, it has no attributes yet.
        tables: Mapping[str, Table] = vars(self).get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no attribute or table {name!r}; "
                                 f"its tables are {', '.join(tables) or 'none'}")
        return tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._printed.rstrip("\n")

    def __repr__(self) -> str:
        verdict = "passed" if self.passed else "failed"
        return f"<result of {self.command}: {verdict}; tables: {', '.join(self.tables) or 'none'}>"
