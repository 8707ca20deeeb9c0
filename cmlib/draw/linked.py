"""Every view of one threshold, in one picture."""

from cmlib.draw.bars import metrics
from cmlib.draw.curves import histogram, pr, profit, roc
from cmlib.draw.matrices import matrix
from cmlib.draw.picture import Picture, above, beside, settled
from cmlib.draw.shapes import FULL
from cmlib.metrics import Scores
from cmlib.metrics.payoff import Profit


def dashboard(
    s: Scores, threshold: float, payoff: Profit | None = None, *, currency: str = "$"
) -> Picture:
    """Histogram, matrix, metrics, ROC and PR at one threshold; with `s.profit(...)`, money too."""
    m, third = s.at(threshold), FULL // 3
    width = third if payoff else 378
    curves = [roc(s, threshold, width=width), pr(s, threshold, width=width)]
    if payoff:
        curves.append(profit(payoff, threshold, width=third, currency=currency))
    counts = beside(
        histogram(s, threshold, width=320, height=222),
        matrix(m, width=300),
        metrics(m, "accuracy", "precision", "recall", "fpr", "f1", width=220),
    )
    return settled(above(counts, beside(*curves)))
