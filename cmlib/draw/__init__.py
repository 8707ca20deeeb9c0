"""Values in, picture out. No widgets and no files."""

from cmlib.draw.bars import bars, intervals, metrics
from cmlib.draw.curves import histogram, lines, pr, profit, reliability, roc, tradeoff
from cmlib.draw.linked import dashboard
from cmlib.draw.matrices import matrix
from cmlib.draw.people import crowd, fraction, icon_fraction, lineup, queue
from cmlib.draw.picture import Picture, above, beside

__all__ = [
    "Picture",
    "above",
    "bars",
    "beside",
    "crowd",
    "dashboard",
    "fraction",
    "histogram",
    "icon_fraction",
    "intervals",
    "lines",
    "lineup",
    "matrix",
    "metrics",
    "pr",
    "profit",
    "queue",
    "reliability",
    "roc",
    "tradeoff",
]
