"""Settle the positive class, the amounts and the threshold, and count."""

import math
import sys
from itertools import compress
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from cmlib.memo.evaluation import Evaluation
from cmlib.metrics import MulticlassMatrix, Scores
from cmlib.metrics.columns import Array, listed
from cmlib.tables.predictions import Predictions, read_predictions
from cmlib.tables.sheets import option, plain
from cmlib.tables.spellings import label

Amount = float | str | None


def evaluate(
    source: Any, *, actual: str, score: str | None = None, predicted: str | None = None,
    positive: Any = None, threshold: float | None = None, sheet: str | None = None,
    tp: Amount = None, fn: Amount = None, fp: Amount = None, tn: Amount = None,
) -> Evaluation:  # fmt: skip
    """Evaluate a file or DataFrame. An amount is a number, a column's name, or "-name"."""
    if (score is None) == (predicted is None):
        raise ValueError("Name either a column of scores or a column of predicted labels.")
    if not all(isinstance(name, str | None) for name in (actual, score, predicted)):
        raise TypeError('Give each column by its name, in quotation marks: actual="label".')
    if not all(isinstance(amount, Real | str | None) for amount in (tp, fn, fp, tn)):
        raise TypeError('An amount is one number, or the name of a column: tp="value".')
    if plain(actual) == plain(score or predicted):
        raise ValueError(
            f"{actual!r} is named twice. The actuals and the model need a column each."
        )
    if predicted and threshold is not None:
        raise ValueError("A threshold needs scores. Predicted labels are already decided.")
    given = {c: a for c, a in {"tp": tp, "fn": fn, "fp": fp, "tn": tn}.items() if a is not None}
    priced_by = [a.removeprefix("-") for a in given.values() if isinstance(a, str)]
    labels, numbers = [*filter(None, [actual, predicted])], [*filter(None, [score]), *priced_by]
    path = None if hasattr(source, "iloc") else Path(source).expanduser().absolute()
    with tqdm(desc="Reading", unit=" rows", unit_scale=True, delay=2, file=sys.stderr) as bar:
        table = read_predictions(source, labels, numbers, sheet, bar.update)
    rows, k = len(table.row_numbers), len(table.classes)
    if predicted and positive is None and k > 2:
        many = _many_classes(table, actual, predicted)
        if given:
            raise ValueError(
                f"Amounts need two classes, and there are {k}: {listed(table.classes)}."
            )
        return Evaluation(path, actual, rows, many)

    code, names = _two_classes(table, positive)
    is_positive = table.labels[actual] == code
    values = table.numbers[score] if score else table.labels[str(predicted)] == code
    amounts = {cell: _amount(amount, table) for cell, amount in given.items()}
    _refuse_rewarded_mistakes(amounts, is_positive)

    def part(rows: Any) -> tuple[Scores, dict[str, Any]]:
        scores = Scores(is_positive[rows], values[rows])
        scores.positive, scores.negative = names
        return scores, {c: a[rows] if np.ndim(a) else a for c, a in amounts.items()}

    reported, note = slice(None), ""
    if predicted or (threshold is None and np.isin(values, (0, 1)).all()):
        threshold = 0.5  # already decided, so there is nothing to tune
    elif threshold is not None:
        note = f"The threshold, {threshold:.12g}, was given. All {rows:,} rows are reported."
        if not values.min() <= threshold <= values.max():
            note += f" It lies outside the scores, {values.min():g} to {values.max():g}."
    elif amounts:
        reported = _half(is_positive)  # type: ignore[assignment]
        tuning, prices = part(~reported)  # type: ignore[operator]
        threshold = _rounded(tuning.best_threshold(**prices), tuning)
        choice = "Flagging nobody" if math.isinf(threshold) else f"The threshold, {threshold!r},"
        note = (
            f"{choice} was chosen as the best-paying on {len(tuning.score):,} of the rows, drawn "
            f"at random. All figures come from the other {rows - len(tuning.score):,}."
        )
    elif values.min() >= 0 and values.max() <= 1:
        threshold = 0.5
        note = "With no threshold or amounts given, 0.5 was used. Another may suit the job better."
    else:
        row = int(((values < 0) | (values > 1)).argmax())
        raise ValueError(
            f"{table.where(str(score), row)} holds {values[row]:g}, so the scores are not "
            "probabilities and 0.5 means nothing. "
            f"Give {option('threshold')}, or amounts for tp and fp to have one chosen."
        )
    scores, prices = part(reported)
    profit = scores.profit(**prices) if amounts else None
    matrix = scores.at(threshold)
    return Evaluation(
        path, actual, rows, matrix, scores if score else None, threshold, note, profit, given
    )


def _rounded(threshold: float, tuning: Scores) -> float:
    """The shortest decimal that makes the same decisions on the rows that chose it."""
    if math.isinf(threshold):
        return threshold
    shorter = (math.floor(threshold * 10**places) / 10**places for places in range(1, 12))
    return next((t for t in shorter if tuning.at(t) == tuning.at(threshold)), threshold)


def _two_classes(table: Predictions, positive: Any) -> tuple[int, tuple[str, str]]:
    """The positive class's position (-1 if it never occurs), and the names of both."""
    classes = table.classes
    if len(classes) > 2:
        uses = sum(np.bincount(codes, minlength=len(classes)) for codes in table.labels.values())
        third = int(np.argsort(-uses, kind="stable")[2])
        raise ValueError(
            f"{table.first_seen(third)} holds a third label, {classes[third]!r}; the labels are "
            f"{listed(classes)}. Correct it or delete the row. For more than two classes, use "
            f"{option('predicted')} and name no positive class."
        )
    if positive is None and not set(classes) <= {"0", "1"}:
        raise ValueError(
            f"The labels are {listed(classes)}. Name the positive one with {option('positive')}."
        )
    wanted = label(1 if positive is None else positive)
    others = [name for name in classes if plain(name) != plain(wanted)]
    if len(others) == 2 or (others == classes and positive is not None and wanted not in "01"):
        raise ValueError(
            f"The positive class {wanted!r} is not among the labels: {listed(classes)}."
        )
    code = next((i for i, name in enumerate(classes) if name not in others), -1)
    name = classes[code] if code >= 0 else wanted
    return code, (name, others[0] if others else {"1": "0", "0": "1"}.get(name, f"not {name}"))


def _many_classes(table: Predictions, actual: str, predicted: str) -> MulticlassMatrix:
    classes, k = table.classes, len(table.classes)
    pairs = table.labels[actual] * k + table.labels[predicted]
    counts = np.bincount(pairs, minlength=k * k).reshape(k, k)
    occur, called = counts.sum(axis=1) > 0, counts.sum(axis=0) > 0
    if not (occur & called).any():
        raise ValueError(
            f"The columns have no label in common: {actual!r} holds "
            f"{listed(compress(classes, occur))}, and {predicted!r} holds "
            f"{listed(compress(classes, called))}. Spell each class the same way in both."
        )
    if k == 3 and classes[:2] == ["0", "1"] and not classes[2][0].isdigit():
        raise ValueError(
            f"{table.first_seen(2)} holds a third label, {classes[2]!r}, beside 1 and 0 (or TRUE "
            "and FALSE). Correct it or, if it is a class, rename the other two in words."
        )
    return MulticlassMatrix(classes=tuple(classes), counts=counts)


def _amount(amount: float | str, table: Predictions) -> Any:
    if not isinstance(amount, str):
        return amount
    return -table.numbers[amount[1:]] if amount.startswith("-") else table.numbers[amount]


def _refuse_rewarded_mistakes(amounts: dict[str, Any], is_positive: Array) -> None:
    """A forgotten minus sign would make the worst threshold look like the best."""
    for wrong, right, rows in (("fn", "tp", is_positive), ("fp", "tn", ~is_positive)):
        advantage = np.broadcast_to(amounts.get(wrong, 0) - amounts.get(right, 0), rows.shape)
        if advantage[rows].sum() > 0:
            raise ValueError(
                f"With these amounts, a mistake ({wrong}) pays more than getting it right "
                f"({right}). Write a cost as a negative number, or a column of costs as "
                f"--{wrong}=-NAME (in Python, {wrong}='-NAME')."
            )


def _half(is_positive: Array) -> Array:
    """Half of each class, the same half every time."""
    chosen, rng = np.zeros(len(is_positive), bool), np.random.default_rng(0)
    for members in (np.flatnonzero(is_positive), np.flatnonzero(~is_positive)):
        if len(members) < 2:
            raise ValueError(
                "Choosing a threshold on some rows and reporting on the rest needs at least two "
                f"cases of each class. Give {option('threshold')} instead."
            )
        chosen[rng.permutation(members)[len(members) // 2 :]] = True
    return chosen
