"""What a reader of the memo must be told before trusting its numbers."""

import math
from collections.abc import Iterator

from cmlib.draw.cast import words
from cmlib.metrics import ConfusionMatrix, MulticlassMatrix, Scores
from cmlib.metrics.columns import listed
from cmlib.metrics.measure import percent

FEW = 30  # with fewer cases, a rate near a half is uncertain by more than 16 points either way


def of_scores(s: Scores) -> Iterator[str]:
    if s.auc < 0.5:
        yield (
            f"AUC is {s.auc}, under 0.5: positives tend to score lower than negatives. That "
            "suggests the wrong score column or the wrong positive class"
            + ("." if s.auc_interval()[1] < 0.5 else ", though with these rows it could be chance.")
            + " Check both. Nothing has been inverted."
        )
    if set(s.steps["threshold"][1:4].tolist()) <= {0, 1}:
        yield (
            "The scores are only 0 and 1. They are decisions, so the curves and AUC say little and "
            "there is no threshold to tune. Use the model's probabilities if it has them."
        )


def of_matrix(m: ConfusionMatrix, naive: ConfusionMatrix, priced: bool) -> Iterator[str]:
    w = words(m)
    for group, rate in ((w.positives, "recall"), (w.negatives, "specificity")):
        if (size := getattr(m, rate).denominator) < FEW:
            yield f"There are too few {group} to tell: {rate} rests on {size} of them."
    # Newcombe's 95% lower bound on recall minus FPR, a gap that is 0 for any guesswork.
    doubt = math.hypot(m.recall - m.recall.interval()[0], m.fpr.interval()[1] - m.fpr)
    signal = m.recall - m.fpr - doubt > 0
    if m.accuracy <= naive.accuracy:
        advice = "judge it by the payoff" if priced else "its worth depends on what mistakes cost"
        yield _loses_on_accuracy(m, naive) + signal * (
            f" It does have signal (balanced accuracy {m.balanced_accuracy}, where guessing gets "
            f"0.5), so {advice}."
        )
    elif not signal:
        yield "The model does not clearly beat the naive baseline: its lead could be chance."


def of_payoffs(payoffs: dict[str, float]) -> Iterator[str]:
    if payoffs and payoffs["model"] <= max(payoffs["flag_nobody"], payoffs["flag_everybody"]):
        whom = "nobody" if payoffs["flag_nobody"] >= payoffs["flag_everybody"] else "everybody"
        yield f"The model does not beat the baseline on payoff: flagging {whom} pays no less."


def of_many_classes(k: MulticlassMatrix, naive: MulticlassMatrix) -> Iterator[str]:
    if k.accuracy <= naive.accuracy:
        yield _loses_on_accuracy(k, naive)
    sizes = dict(zip(k.classes, k.counts.sum(axis=1).tolist(), strict=True))
    if small := [name for name, size in sizes.items() if size < FEW]:
        yield (
            f"There are too few cases to tell for {listed(name[:24] for name in small)}: under "
            f"{FEW} each. If one is a misspelling or marks a missing value, correct those rows."
        )


def _loses_on_accuracy(
    m: ConfusionMatrix | MulticlassMatrix, naive: ConfusionMatrix | MulticlassMatrix
) -> str:
    return (
        f"The model does not beat the naive baseline on accuracy: {percent(m.accuracy)}, against "
        f"{percent(naive.accuracy)} for always predicting the commonest class."
    )
