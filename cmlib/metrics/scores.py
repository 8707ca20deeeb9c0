"""A model's scores against the truth: every threshold at once."""

import math
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cmlib.metrics.columns import Array, column, numbers, row_index, same_rows
from cmlib.metrics.definitions import fraction, metric_name
from cmlib.metrics.labels import positives
from cmlib.metrics.matrix import ConfusionMatrix
from cmlib.metrics.measure import Z_95, Measure, undefined
from cmlib.metrics.payoff import Profit

if TYPE_CHECKING:
    import pandas as pd


class Calibration(NamedTuple):
    """One entry for each band of scores that holds any case."""

    mean_score: Array
    share_positive: Array
    cases: Array


def _ratio(metric: str, steps: dict[str, Array]) -> Array:
    top, bottom = fraction(metric_name(metric), steps)
    with np.errstate(invalid="ignore"):
        return np.asarray(top / bottom)


class Scores:
    """Higher scores mean "more likely positive". A case is flagged when score >= threshold."""

    def __init__(self, actual: Any, score: Any, *, positive: Any = None) -> None:
        truth, self.index = column("actual", actual), row_index(actual)
        score = numbers("score", same_rows("score", score, len(truth), self.index))
        (is_positive,), self.positive, self.negative = positives(positive, actual=truth)
        # Copies, so that editing the caller's columns later cannot change an answer.
        self.is_positive, self.score = is_positive.copy(), score.copy()
        # Two plain sorts are several times faster than one argsort, and all else is a search.
        self.positives, self.negatives = score.compress(is_positive), score.compress(~is_positive)
        self.positives.sort()
        self.negatives.sort()

    def __repr__(self) -> str:
        return (
            f"Scores of {len(self.score):,} cases: {len(self.positives):,} {self.positive} "
            f"(positive) and {len(self.negatives):,} {self.negative}"
        )

    def at(self, threshold: float) -> ConfusionMatrix:
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise ValueError(f"The threshold must be a number, such as 0.5, not {threshold!r}.")
        cut = self.score.dtype.type(threshold)
        fn, tn = int(self.positives.searchsorted(cut)), int(self.negatives.searchsorted(cut))
        return ConfusionMatrix(
            tp=len(self.positives) - fn, fn=fn, fp=len(self.negatives) - tn, tn=tn,
            positive=self.positive, negative=self.negative,
        )  # fmt: skip

    @cached_property
    def steps(self) -> dict[str, Array]:
        """Thresholds from "flag nobody" (inf) down through every distinct score, with counts."""
        return self._count_steps()

    def _count_steps(self) -> dict[str, Array]:
        ranked = np.concatenate([self.positives, self.negatives, [np.inf]])
        ranked.sort(kind="stable")  # merges the two sorted runs
        passed = np.flatnonzero(np.r_[True, ranked[1:] != ranked[:-1]])
        threshold = ranked[passed]
        fn = np.bincount(threshold.searchsorted(self.positives) + 1, minlength=len(passed)).cumsum()
        tn = passed - fn
        tp, fp = len(self.positives) - fn, len(self.negatives) - tn
        steps = {"threshold": threshold, "tp": tp, "fn": fn, "fp": fp, "tn": tn}
        return {name: values[::-1] for name, values in steps.items()}

    def curve(self, metric: str) -> Array:
        """A metric at each of `steps`; NaN where it is undefined."""
        return _ratio(metric, self.steps)

    def sweep(self, *metrics: str) -> "pd.DataFrame":
        """A row for each threshold, highest first, with its counts and the metrics named."""
        import pandas as pd

        steps = self._count_steps()  # the table's own, which costs less than a copy of ours
        return pd.DataFrame(steps | {name: _ratio(name, steps) for name in metrics}, copy=False)

    @cached_property
    def _wins(self) -> Array:
        """For each positive, how many negatives it outranks. A tie counts half."""
        below = self.negatives.searchsorted(self.positives)
        wins: Array = below.astype(float)
        tied = np.flatnonzero(self.negatives.take(below, mode="clip") == self.positives)
        wins[tied] = (below[tied] + self.negatives.searchsorted(self.positives[tied], "right")) / 2
        return wins

    @cached_property
    def auc(self) -> Measure:
        """The share of (positive, negative) pairs that are ranked the right way round."""
        pairs = len(self.positives) * len(self.negatives)
        return Measure(self._wins.sum() / pairs) if pairs else undefined("a class never occurs")

    @property
    def gini(self) -> Measure:
        return Measure(2 * self.auc - 1, self.auc.reason)

    def auc_interval(self) -> tuple[Measure, Measure]:
        """DeLong's 95% interval."""
        p, n = len(self.positives), len(self.negatives)
        if min(p, n) < 2:
            return (undefined("fewer than two cases of a class"),) * 2
        losses = sum(self.positives.searchsorted(self.negatives, s) for s in ("left", "right")) / 2
        reach = Z_95 * math.sqrt(
            np.var(self._wins / n, ddof=1) / p + np.var(losses / p, ddof=1) / n
        )
        return Measure(max(0, self.auc - reach)), Measure(min(1, self.auc + reach))

    @cached_property
    def average_precision(self) -> Measure:
        """The precision when the threshold is each positive's own score, averaged."""
        if not len(self.positives):
            return undefined("no actual positives")
        # Positives with equal scores share one threshold, so each distinct score is done once.
        p = len(self.positives)
        fn = np.flatnonzero(np.r_[True, self.positives[1:] != self.positives[:-1]])
        tp, fp = p - fn, len(self.negatives) - self.negatives.searchsorted(self.positives[fn])
        return Measure(np.sum(np.diff(fn, append=p) * tp / (tp + fp)) / p)

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(self.score.min()), float(self.score.max())

    @property
    def _not_probabilities(self) -> str:
        low, high = self.span
        if low >= 0 and high <= 1:
            return ""
        return f"needs probabilities from 0 to 1, and the scores run from {low:g} to {high:g}"

    @cached_property
    def log_loss(self) -> Measure:
        """The mean of -ln(probability given to what happened). Certain and wrong is infinite."""
        if self._not_probabilities:
            return undefined(self._not_probabilities)
        with np.errstate(divide="ignore"):
            hits = np.log(self.positives, dtype=float).sum()
            passes = np.log1p(-self.negatives, dtype=float).sum()
        return Measure(abs(hits + passes) / len(self.score))

    @cached_property
    def brier(self) -> Measure:
        """The mean squared gap between the probability and what happened (1 or 0)."""
        if self._not_probabilities:
            return undefined(self._not_probabilities)
        return Measure(np.square(np.subtract(self.score, self.is_positive, dtype=float)).mean())

    def calibration(self, bands: int = 10) -> Calibration:
        """Cut 0 to 1 into equal bands, and set each band's mean score against what happened."""
        if self._not_probabilities:
            raise ValueError(f"Calibration {self._not_probabilities}.")
        band = np.minimum((self.score * bands).astype(int), bands - 1)
        cases, said, happened = (np.bincount(band, w) for w in (None, self.score, self.is_positive))
        used = cases > 0
        return Calibration(said[used] / cases[used], happened[used] / cases[used], cases[used])

    def profit(self, *, tp: Any = 0, fn: Any = 0, fp: Any = 0, tn: Any = 0) -> Profit:
        """The payoff at every threshold. Each amount is a number, or one number per row."""
        return Profit(self, {"tp": tp, "fn": fn, "fp": fp, "tn": tn})

    def payoff(self, threshold: float, **amounts: Any) -> float:
        return self.profit(**amounts).at(threshold)

    def best_threshold(self, *, cap: int | None = None, **amounts: Any) -> float:
        """The best-paying threshold that flags at most `cap` cases; inf means flag nobody."""
        return self.profit(**amounts).best_threshold(cap)

    @cached_property
    def ranking(self) -> Array:
        """Row numbers, highest score first. Only amounts per row need it."""
        return np.argsort(self.score)[::-1]
