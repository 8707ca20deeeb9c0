"""Which rows are positive. Nothing is guessed and no row is dropped."""

from numbers import Real
from typing import Any, NoReturn

import numpy as np

from cmlib.metrics.columns import Array, is_missing, listed, refuse_missing


def positives(positive: Any, **columns: Array) -> tuple[list[Array], Any, Any]:
    """A True/False mask for each column, then the positive and the negative label."""
    label = 1 if positive is None else positive
    if np.ndim(label):
        raise TypeError(f"positive must be one label, such as 'fraud', not {positive!r}.")
    label = label.item() if isinstance(label, np.generic) else label
    masks, others = [], []
    for values in columns.values():
        if values.dtype == bool and label in (0, 1):  # no room for a third label or a gap
            masks.append(values if label else ~values)
            others.append(not label)
            continue
        try:
            mask = np.asarray(values == label)
            if (count := np.count_nonzero(mask)) < len(values):
                other = values.item(mask.argmin())
                if count + np.count_nonzero(values == other) < len(values):
                    _refuse(positive, columns)
                others.append(other)
        except TypeError:  # pandas' NA cannot be compared
            _refuse(positive, columns)
        masks.append(mask)
    if any(is_missing(other) or other != others[0] for other in others):
        _refuse(positive, columns)
    if positive is None and next(iter(columns.values())).dtype == bool:
        label = True
    if not others:
        return masks, label, type(label)(not label) if label in (0, 1) else f"not {label}"
    negative = others[0]
    if (
        (positive is None and negative != 0)
        or isinstance(negative, str) != isinstance(label, str)
        or (isinstance(negative, float) and negative % 1 and not masks[0].any())
        or _loosely(negative) == _loosely(label)
    ):
        _refuse(positive, columns)
    return masks, label, negative


def _loosely(label: Any) -> str:
    return str(label).strip().casefold()


def refuse_unfit(found: dict[str, list[Any]], columns: dict[str, Array]) -> None:
    """Refuse what can be no set of classes, given the distinct values found in each column."""
    for name, labels in found.items():
        if any(map(is_missing, labels)):
            refuse_missing(name, columns[name])
        if any(isinstance(label, Real) and label % 1 for label in labels):
            raise ValueError(
                f"{name} holds {listed(labels)}, which look like scores, not labels. Use "
                "Scores(actual, score), in that order, and .at(threshold) for a matrix."
            )
    if len({isinstance(label, str) for labels in found.values() for label in labels}) > 1:
        sets = " and ".join(f"{name} holds {listed(labels)}" for name, labels in found.items())
        raise ValueError(
            f"Text never equals a number, and the labels mix the two: {sets}. "
            "Convert them to one kind, for example with .astype(int)."
        )


def _refuse(positive: Any, columns: dict[str, Array]) -> NoReturn:
    """Find the cause. Only bad input comes here, so it may take its time."""
    found = {name: list(dict.fromkeys(values.tolist())) for name, values in columns.items()}
    refuse_unfit(found, columns)
    labels = list(dict.fromkeys(label for each in found.values() for label in each))
    if len(labels) > 2:
        message = (
            f"Expected two classes but found {len(labels)}: {listed(labels)}. Correct any that "
            "are misspelt, or use MulticlassMatrix if there really are more than two."
        )
    elif positive is None:
        message = (
            f"The labels are {listed(labels)}. Say which class you are looking for by adding "
            "positive= and its label."
        )
    elif positive in labels:
        message = f"The labels {listed(labels)} look like one class spelt two ways. Use one."
    else:
        message = (
            f"positive={positive!r} is not among the labels, which are {listed(labels)}. "
            "Spell it exactly as the data does."
        )
    raise ValueError(message) from None
