"""A K by K matrix, and the ways to boil it down."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

import numpy as np

from cmlib.metrics.columns import Array, column, listed, row_index, same_rows
from cmlib.metrics.definitions import CELLS
from cmlib.metrics.labels import refuse_unfit
from cmlib.metrics.matrix import ConfusionMatrix, text_table
from cmlib.metrics.measure import Measure, Rate, undefined

MOST_CLASSES = 2_000  # the table grows as K squared; past this a column holds ids, not classes


@dataclass(frozen=True, kw_only=True, eq=False)
class MulticlassMatrix:
    """`counts[i, j]` cases are actually `classes[i]` and were predicted as `classes[j]`."""

    classes: tuple[Any, ...]
    counts: Array

    def __post_init__(self) -> None:
        counts, k = np.array(self.counts), len(set(self.classes))
        if counts.shape != (k, k) or k != len(self.classes):
            raise ValueError("counts needs one row and one column for each distinct class.")
        if counts.dtype.kind not in "iu" or (counts < 0).any():
            raise ValueError("A count is a whole number and cannot be negative.")
        counts.flags.writeable = False
        object.__setattr__(self, "counts", counts)
        object.__setattr__(self, "classes", tuple(self.classes))

    @classmethod
    def from_labels(cls, actual: Any, predicted: Any) -> Self:
        truth = column("actual", actual)
        calls = same_rows("predicted", predicted, len(truth), row_index(actual))
        columns = {"actual": truth, "predicted": calls}
        coded = {name: _coded(values) for name, values in columns.items()}
        found = {name: labels for name, (labels, _) in coded.items()}
        refuse_unfit(found, columns)
        classes = sorted({*found["actual"], *found["predicted"]})
        if (k := len(classes)) > MOST_CLASSES:
            raise ValueError(
                f"Found {k:,} different labels ({listed(classes)}), and the limit is "
                f"{MOST_CLASSES:,}. Check that both columns hold classes."
            )
        place = {label: i for i, label in enumerate(classes)}
        row, col = (np.array([place[x] for x in labels])[codes] for labels, codes in coded.values())
        counts = np.bincount(row * k + col, minlength=k * k).reshape(k, k)
        return cls(classes=tuple(classes), counts=counts)

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def accuracy(self) -> Rate:
        return Rate(int(self.counts.trace()), self.total, "no cases")

    def one_vs_rest(self, label: Any) -> ConfusionMatrix:
        """The 2 by 2 matrix in which `label` is positive and every other class is negative."""
        if label not in self.classes:
            raise ValueError(f"{label!r} is not among the classes: {listed(self.classes)}.")
        return self._collapsed(self.classes.index(label), self.total)

    def _collapsed(self, i: int, total: int) -> ConfusionMatrix:
        label, tp = self.classes[i], int(self.counts[i, i])
        fn, fp = int(self.counts[i].sum()) - tp, int(self.counts[:, i].sum()) - tp
        return ConfusionMatrix(
            tp=tp, fn=fn, fp=fp, tn=total - tp - fn - fp, positive=label, negative=f"not {label}"
        )

    def average(self, metric: str, how: str) -> Measure:
        """Classes count alike in "macro" and by size in "weighted"; "micro" pools their counts."""
        if how not in ("macro", "micro", "weighted"):
            raise ValueError(f"Average by 'macro', 'micro' or 'weighted', not {how!r}.")
        total = self.total
        each = [self._collapsed(i, total) for i in range(len(self.classes))]
        if how == "micro" or not total:
            pooled = {cell: sum(m.counts[cell] for m in each) for cell in CELLS}
            value = ConfusionMatrix(**pooled).metric(metric)
            return Measure(value, value.reason)  # not a Rate: a case is pooled more than once
        mean = 0.0
        for m in each:
            if weight := 1 / len(each) if how == "macro" else m.prevalence:
                if (value := m.metric(metric)).reason:
                    return undefined(f"for {m.positive}, {value.reason}")
                mean += weight * value
        return Measure(mean)

    def __str__(self) -> str:
        return text_table(list(self.classes), self.counts.tolist())


def _coded(values: Array) -> tuple[list[Any], Array]:
    """The distinct labels, and each row's position among them. Nothing is sorted, for speed."""
    if values.dtype.kind == "i" and values.min() >= 0 and values.max() < 10**6:
        present = np.bincount(values) > 0
        return np.flatnonzero(present).tolist(), (present.cumsum() - 1)[values]
    code_of: dict[Any, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(code_of.__getitem__, values.tolist()), np.intp, len(values))
    return list(code_of), codes
