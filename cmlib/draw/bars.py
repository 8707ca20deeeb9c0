"""Metrics as labelled bars and as intervals."""

import math
from collections.abc import Mapping, Sequence

from cmlib.draw.axes import Axis, Chart
from cmlib.draw.picture import Picture, beside, single
from cmlib.draw.shapes import ACCENT, FULL, INK, OUTCOME, SERIES, box, dot, heading, segment, text
from cmlib.metrics import ConfusionMatrix, Measure, Rate
from cmlib.metrics.definitions import METRICS, metric_name
from cmlib.metrics.measure import percent


def bars(
    values: Mapping[str, float], *, title: str = "", width: float = 370,
    intervals: bool = False, columns: int = 1,
) -> Picture:  # fmt: skip
    """A bar for each value, on a track from 0 to 1. `intervals` adds each rate's 95% range."""
    if columns > 1:
        items, each = list(values.items()), math.ceil(len(values) / columns)
        parts = (dict(items[i : i + each]) for i in range(0, len(items), each))
        return beside(
            *(bars(part, title=title, width=width, intervals=intervals) for part in parts)
        )
    top, room = 8 + 26 * bool(title), width - 24
    backdrop, marks, said = [heading(title, width)], [], []
    for i, (name, value) in enumerate(values.items()):
        y = top + 44 * i
        shown = str(value if isinstance(value, Measure) else Measure(value, "no value"))
        backdrop.append(box(8, y + 22, room, 12, OUTCOME["tn"], 0.2, round_=3))
        if math.isnan(value):  # the reason takes the place of the bar
            marks.append(
                text(12, y + 32, shown[len("undefined (") : -1], size=11, anchor="start", fit=room)
            )
        else:
            marks.append(box(8, y + 22, room * min(max(value, 0), 1), 12, ACCENT, round_=3))
            if intervals and isinstance(value, Rate):
                low, high = value.interval()
                shown += f" ({percent(low)} to {percent(high)})"
                marks.append(segment(8 + room * low, y + 28, 8 + room * high, y + 28, INK, 3))
        said.append(f"{name} {shown}")
        figure = "undefined" if math.isnan(value) else shown
        if width < 260 or 7.2 * (len(name) + len(figure)) > room:
            figure = figure.rpartition("= ")[2]  # no room for the counts
        backdrop.append(text(8, y + 16, name, anchor="start", fit=room - 7.2 * len(figure)))
        marks.append(text(8 + room, y + 16, figure, anchor="end", bold=True))
    alt = f"{title}: " * bool(title) + "; ".join(said) + "."
    return single(width, top + 44 * len(values) + 2, marks, alt, backdrop=backdrop)


def metrics(
    m: ConfusionMatrix, *names: str, title: str = "", width: float = 370, intervals: bool = False
) -> Picture:
    """The metrics named, or else accuracy, precision, recall and F1."""
    values = {
        METRICS[name].title if name in METRICS else name: m.metric(metric_name(name))
        for name in names or ("accuracy", "precision", "recall", "f1")
    }
    return bars(values, title=title, width=width, intervals=intervals)


def intervals(rates: Sequence[Rate], truth: float, *, label: str) -> Picture:
    """One line for each sample's 95% interval, against the value that they all estimate."""
    chart = Chart(Axis(label), Axis("one line for each sample", ticks=""), FULL, 380, 50)
    marks, misses, unknown = chart.cut(truth), 0, 0
    for i, rate in enumerate(rates):
        y, (low, high) = chart.y(1 - (i + 0.5) / len(rates)), rate.interval()
        if not rate.denominator:
            unknown += 1
            marks.append(text(chart.left + 6, y + 4, rate, size=12, anchor="start"))
            continue
        missed = not low <= truth <= high
        misses += missed
        colour, dashes = SERIES[missed]
        marks.append(segment(chart.x(low), y, chart.x(high), y, colour, 3, dashes))
        marks.append(dot(chart.x(rate), y, colour, 4.5))
    marks += chart.legend([
        (f"the true value, {percent(truth)}", INK, ""),
        ("interval holds it", *SERIES[0]),
        ("interval does not", *SERIES[1]),
    ])  # fmt: skip
    known = [rate for rate in rates if rate.denominator]
    title = f"{len(known) - misses} of {len(known)} intervals hold the true value"
    alt = f"Estimates run from {percent(min(known))} to {percent(max(known))}." if known else ""
    return chart.picture(marks, alt + f" {unknown} are undefined." * bool(unknown), title)
