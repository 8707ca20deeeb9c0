"""Lists, arrays and pandas columns as numpy arrays, or an error that says what to do."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def column(name: str, values: Any) -> Array:
    # A list with any text is kept as objects, or numpy would turn its 1 and NaN into text too.
    has_text = isinstance(values, list | tuple) and any(
        issubclass(kind, str) for kind in set(map(type, values))
    )
    array = np.asarray(values, dtype=object if has_text else None)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise TypeError(
            f"{name} must be a list, array or column with one value per row, "
            f"but it is a single {type(values).__name__}."
        )
    if array.ndim > 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but must be one column. If it came from "
            "predict_proba, give Scores the positive class's column, usually [:, 1]; "
            "model.classes_ lists the columns in order."
        )
    if not len(array):
        raise ValueError(f"{name} has no rows, so there is nothing to count.")
    return array


def row_index(values: Any) -> Any:
    return values.index if hasattr(values, "iloc") else None


def same_rows(name: str, values: Any, rows: int, index: Any) -> Array:
    """The column `name`, if it pairs row for row with the actual labels."""
    array, own_index = column(name, values), row_index(values)
    if len(array) != rows:
        raise ValueError(
            f"The lengths differ: actual has {rows} rows and {name} has {len(array)}. "
            "Give one of each for every case."
        )
    if index is not None and own_index is not None and not index.equals(own_index):
        raise ValueError(
            f"actual and {name} have different indexes, so it is unclear which rows belong "
            "together. To pair them by position, add .to_numpy() to each. To pair them by "
            f"index, pass {name}.loc[actual.index]."
        )
    return array


def is_missing(value: Any) -> bool:
    try:
        return bool(value is None or value != value or value == "")
    except TypeError:  # pandas' NA refuses to be true or false
        return True


def refuse_missing(name: str, values: Array) -> None:
    for row, value in enumerate(values.tolist()):
        if is_missing(value):
            raise ValueError(
                f"{name} is missing in row {row} (counting from 0). "
                "Fill it in, or remove that row from every column."
            )


def numbers(name: str, values: Array) -> Array:
    """Finite floats. float32 stays float32, so that a score of 0.7 still equals 0.7."""
    if values.dtype.kind not in "biuf":
        refuse_missing(name, values)
        for row, value in enumerate(values.tolist()):
            if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
                raise TypeError(
                    f"{name} must be numbers, but row {row} (counting from 0) holds {value!r}."
                )
    floats = values if values.dtype.kind == "f" else values.astype(float)
    if not (finite := np.isfinite(floats)).all():
        refuse_missing(name, floats)
        raise ValueError(
            f"{name} is infinite in row {finite.argmin()} (counting from 0). Give a finite number."
        )
    return floats


def listed(labels: Iterable[Any]) -> str:
    first = list(islice(labels, 9))
    return ", ".join(map(repr, first[:8])) + (", ..." if len(first) > 8 else "")
