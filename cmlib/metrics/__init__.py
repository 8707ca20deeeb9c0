"""Counts, rates, scores and money. Only numpy: no drawing and no files."""

from cmlib.metrics.matrix import ConfusionMatrix
from cmlib.metrics.measure import Measure, Rate
from cmlib.metrics.multiclass import MulticlassMatrix
from cmlib.metrics.scores import Scores

__all__ = ["ConfusionMatrix", "Measure", "MulticlassMatrix", "Rate", "Scores"]
