"""What each threshold would earn."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cmlib.metrics.columns import Array, numbers, same_rows
from cmlib.metrics.measure import Z_95

if TYPE_CHECKING:
    from cmlib.metrics.scores import Scores


def reach(amounts: Array) -> float:
    """How far a 95% interval for the sum of these amounts reaches to either side."""
    return Z_95 * float(amounts.std()) * math.sqrt(len(amounts))


class Profit:
    """Scores with an amount for each outcome. Made by `Scores.profit`."""

    def __init__(self, scores: "Scores", amounts: dict[str, Any]) -> None:
        self.scores, self._amounts = scores, amounts
        self._fixed = {cell: amount for cell, amount in amounts.items() if not np.ndim(amount)}
        scores.at(np.inf).payoff(**self._fixed)  # refuses a bad amount now, not at first use
        # For amounts per row: what the k highest-scoring rows earn, for k = 0, 1, ... n.
        self._by_rank: Array | None = None
        if len(self._fixed) < len(amounts):
            tp, fn, fp, tn = (
                0.0 if cell in self._fixed else self._ranked(f"the amount for {cell}", amount)
                for cell, amount in amounts.items()
            )
            positive = scores.is_positive[scores.ranking]
            if_flagged, if_passed = np.where(positive, tp, fp), np.where(positive, fn, tn)
            self._by_rank = np.r_[0, if_flagged.cumsum()] + np.r_[if_passed[::-1].cumsum()[::-1], 0]

    def _ranked(self, name: str, amount: Any) -> Array:
        rows = same_rows(name, amount, len(self.scores.score), self.scores.index)
        return numbers(name, rows)[self.scores.ranking].astype(float, copy=False)

    def at(self, threshold: float) -> float:
        matrix = self.scores.at(threshold)
        per_row = 0 if self._by_rank is None else float(self._by_rank[matrix.tp + matrix.fp])
        return matrix.payoff(**self._fixed) + per_row

    def by_row(self, threshold: float) -> Array:
        """What each row earns."""
        s, amounts = self.scores, [np.ravel(amount) for amount in self._amounts.values()]
        cell = 2 * ~s.is_positive + (s.score < threshold)  # 0, 1, 2, 3 for tp, fn, fp, tn
        return np.asarray(np.choose(cell, amounts), float)

    def interval(self, threshold: float) -> tuple[float, float]:
        """A 95% interval for the payoff on this many rows, by the normal approximation."""
        total, doubt = self.at(threshold), reach(self.by_row(threshold))
        return total - doubt, total + doubt

    @cached_property
    def _flagged(self) -> Array:
        return self.scores.steps["tp"] + self.scores.steps["fp"]

    @cached_property
    def curve(self) -> Array:
        """The payoff at each of `Scores.steps`."""
        total = np.zeros(len(self._flagged))
        for cell, amount in self._fixed.items():
            if amount:
                total += self.scores.steps[cell] * float(amount)
        return total if self._by_rank is None else total + self._by_rank[self._flagged]

    @cached_property
    def _typical_amount(self) -> float:
        return max(float(np.abs(np.asarray(a, float)).mean()) for a in self._amounts.values())

    def best_threshold(self, cap: int | None = None) -> float:
        """Exact over all distinct scores. A tie goes to the threshold with fewer alarms."""
        if cap is not None and not cap >= 0:
            raise ValueError(f"cap is the most cases that may be flagged, so it cannot be {cap}.")
        allowed = self.curve if cap is None else self.curve[self._flagged <= cap]
        # Sums that differ only by float rounding, like 3 × 0.1 and 0.3, are ties.
        rounding = 1e-14 * len(self.scores.score) * self._typical_amount
        return float(self.scores.steps["threshold"][np.argmax(allowed >= allowed.max() - rounding)])

    def near_best(self, within: float = 0.05) -> tuple[float, float]:
        """The lowest and highest thresholds that come near the best.

        Near means giving up at most `within` of the best one's gain over flagging nobody.
        """
        best = self.curve.max()
        near = self.scores.steps["threshold"][self.curve >= best - within * (best - self.curve[0])]
        return float(near[-1]), float(near[0])
