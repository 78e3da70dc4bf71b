"""A robot's linear model."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Matrix: TypeAlias = npt.NDArray[np.float64]


@dataclasses.dataclass(frozen=True, eq=False)
class LinearModel:
    """The robot without its controller: dx/dt = A x + B u and y = C x + D u, in SI.

    It unpacks into those four matrices, as in `control.ss(*model, **model.names)`.
    """

    A: Matrix
    B: Matrix
    C: Matrix
    D: Matrix
    states: list[str]
    inputs: list[str]
    outputs: list[str]
    operating_point: str

    def __iter__(self) -> Iterator[Matrix]:
        return iter((self.A, self.B, self.C, self.D))

    @property
    def names(self) -> dict[str, list[str]]:
        """The signals' names, as python-control takes them."""
        return {"states": self.states, "inputs": self.inputs, "outputs": self.outputs}


def model_from(point: Mapping[str, Any]) -> LinearModel:
    """`point` is one operating point of summary.json."""
    a, b, c, d = (np.array(point[letter], dtype=float) for letter in "ABCD")
    return LinearModel(a, b, c, d, point["state_names"], point["input_names"],
                       point["output_names"], point["operating_point"])
