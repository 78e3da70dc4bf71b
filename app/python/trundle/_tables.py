"""Tables as NumPy's structured arrays."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Table: TypeAlias = npt.NDArray[Any]

# A CSV file does not say what is text. These columns are, even if a robot is named "1" or "true".
TEXT_COLUMNS = frozenset({
    "configuration", "scenario", "failed_gates", "study", "submission", "student", "name", "log",
    "note", "reason", "kind", "gate", "metric", "parameter", "key", "operating_point", "loop"})
# The apostrophes that keep a spreadsheet from taking a name for a formula or a total.
FORMULA_GUARD = re.compile(r"^'(?=[' \t]*[=+@-])")
GUARDED_NAME = re.compile(r"'('*(?:total|\s.*|.*\s|# .*|```.*)'*)'", re.IGNORECASE | re.DOTALL)
BOOLEANS = {"true": True, "false": False, "": None}


def column_of(values: Sequence[object]) -> Table:
    """A missing number is NaN. Text, and any mixture, is held as Python's objects."""
    kinds = set(map(type, values))
    if kinds == {bool}:
        return np.array(values, dtype=bool)
    if kinds == {int}:
        return np.array(values, dtype=np.int64)
    return np.array(values, dtype=float if kinds <= {int, float, type(None)} else object)


def unguarded(cell: str, is_row_name: bool = False) -> str:
    if not cell.startswith("'"):
        return cell
    cell = FORMULA_GUARD.sub("", cell)
    name = GUARDED_NAME.fullmatch(cell) if is_row_name else None
    return name[1] if name else cell


def value_of(cell: str) -> object:
    try:
        return BOOLEANS[cell] if cell in BOOLEANS else float(cell)
    except ValueError:
        return unguarded(cell)


def csv_column(heading: str, cells: Sequence[str], has_row_names: bool) -> Table:
    if heading in TEXT_COLUMNS:
        return np.array([unguarded(cell, has_row_names) for cell in cells], dtype=object)
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        values = [value_of(cell) for cell in cells]
    if any(isinstance(value, str) for value in values):
        values = ["" if value is None else value for value in values]
    return column_of(values)


def joined(headings: Sequence[str], columns: Sequence[Table], rows: int) -> Table:
    names: list[str] = []
    for heading in headings:
        while heading in names:
            heading += "_"
        names.append(heading)
    table = np.empty(rows, dtype=[(name, each.dtype) for name, each in zip(names, columns)])
    for name, column in zip(names, columns):
        table[name] = column
    return table


def table_from_csv(name: str, contents: bytes) -> Table:
    header, *rows = csv.reader(io.StringIO(contents.decode(errors="replace"), newline=""))
    headings = [unguarded(each) for each in header]
    columns = [csv_column(heading, [row[i] if i < len(row) else "" for row in rows],
                          name == "configurations.csv")
               for i, heading in enumerate(headings)]
    return joined(headings, columns, len(rows))


def table_from_records(headings: Sequence[str], records: Sequence[Mapping[str, object]]) -> Table:
    columns = [column_of([record[heading] for record in records])
               if records or heading not in TEXT_COLUMNS else np.array([], dtype=object)
               for heading in headings]
    return joined(headings, columns, len(records))


class Tables(Mapping[str, Table]):
    """Each is read when it is first asked for, since some have millions of rows."""

    def __init__(self, readers: Mapping[str, Callable[[], Table]]) -> None:
        self._readers = readers
        self._read: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._read:
            self._read[name] = self._readers[name]()
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self) or 'none'}>"
