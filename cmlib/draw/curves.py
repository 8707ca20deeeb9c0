"""Charts of scores and thresholds."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from cmlib.draw import cast
from cmlib.draw.axes import Axis, Chart
from cmlib.draw.picture import Picture, marked
from cmlib.draw.shapes import (
    ACCENT,
    FULL,
    HALF,
    INK,
    OUTCOME,
    SERIES,
    box,
    dot,
    stroke,
    text,
    window,
)
from cmlib.metrics import Measure, Scores
from cmlib.metrics.columns import Array
from cmlib.metrics.definitions import METRICS
from cmlib.metrics.measure import percent
from cmlib.metrics.payoff import Profit

T = TypeVar("T")
_DRAWN: WeakKeyDictionary[Scores | Profit, dict[Any, Any]] = WeakKeyDictionary()
_NO_SKILL = OUTCOME["tn"], "5 4"


def _once(source: Scores | Profit, key: Any, work: Callable[[], T]) -> T:
    """Whatever takes a pass over the rows is done once, so a move costs the same at any size."""
    done = _DRAWN.setdefault(source, {})
    if key not in done:
        done[key] = work()
    return done[key]  # type: ignore[no-any-return]


def _height(width: float) -> float:
    return 300 if width >= FULL else 340 if width >= 380 else 250


def score_axis(s: Scores, label: str = "model's score") -> Axis:
    low, high = s.span
    if low >= 0 and high <= 1:
        low, high = 0, 1
    return Axis(label, low, high if high > low else low + max(1, abs(low)), "{x:g}")


def _by_threshold(chart: Chart, s: Scores, heights: Array) -> str:
    axis = score_axis(s)
    return chart.staircase(np.r_[axis.high, s.steps["threshold"][1:], axis.low], heights)


def _share(value: Measure) -> str:
    return "undefined" if value.reason else percent(value)


def histogram(s: Scores, threshold: float, *, width: float = HALF, height: float = 0) -> Picture:
    """Positives above the line and negatives below, each class scaled to its own tallest bar."""
    w = cast.words(s)

    def still_parts() -> tuple[Chart, list[str], str]:
        axis, sides = score_axis(s), Axis("each pile to its own scale", -1.25, 1.25, "")
        chart = Chart(axis, sides, width, height or _height(width), 26)
        edges, shapes = np.linspace(axis.low, axis.high, 41), []
        for scores, sign in ((s.positives, 1), (s.negatives, -1)):
            counts = np.diff(np.r_[scores.searchsorted(edges[:-1]), len(scores)])
            tops = chart.y(sign * counts / max(1, counts.max()))
            corners = zip(tops, chart.x(edges[1:]), strict=True)
            steps = "".join(f"V{y:.1f}H{x:.1f}" for y, x in corners)
            shapes.append(f"M{chart.left:.1f} {chart.y(0):.1f}{steps}V{chart.y(0):.1f}")
        title = f"↑ {w.positives}\u2003↓ {w.negatives}"
        return chart, shapes, text(8, 19, title, anchor="start", bold=True, fit=width - 12)

    chart, shapes, title = _once(s, ("histogram", width, height), still_parts)
    cut, marks = chart.x_within(threshold), []
    for start, end, cells in ((chart.left, cut, ("fn", "tn")), (cut, chart.right, ("tp", "fp"))):
        # Each side of the cut is a window on the same two shapes, in its own colours.
        piles = (f'<path fill="{OUTCOME[c]}" d="{d}"/>' for c, d in zip(cells, shapes, strict=True))
        marks.append(window(start, 0, end - start, chart.height, "\n".join(piles)))
        if end - start > 26:
            x, anchor = (cut - 5, "end") if cells[0] == "fn" else (cut + 5, "start")
            for cell, y in zip(cells, (chart.top + 11, chart.bottom - 3), strict=True):
                marks.append(text(x, y, cell.upper(), size=12, anchor=anchor, bold=True))
    marks += chart.cut(threshold)
    m = s.at(threshold)
    alt = (
        f"Scores cut at {threshold:g}: {m.tp:,} of {m.tp + m.fn:,} {w.positives} and "
        f"{m.fp:,} of {m.fp + m.tn:,} {w.negatives} are {w.flagged}."
    )
    return chart.picture(marks, alt, backdrop=[title])


def _rate_axes(s: Scores) -> dict[str, Axis]:
    w = cast.words(s)
    gloss = {
        "recall": f"{w.positives} {w.flagged}",
        "fpr": f"{w.negatives} {w.flagged}",
        "precision": f"{w.flagged} that are {w.positives}",
    }
    return {name: Axis(f"{METRICS[name].title}\n({gloss[name]})") for name in gloss}


def _shaded(chart: Chart, path: str) -> list[str]:
    if not path:
        return []
    area = f'<path d="{path}V{chart.bottom:.1f}H{chart.left:.1f}" fill="{ACCENT}" opacity=".12"/>'
    return [area, stroke(path, ACCENT, 2.5)]


def _roc_curve(s: Scores, width: float, down_to: float | None) -> tuple[Chart, Picture]:
    axes = _rate_axes(s)
    chart = Chart(axes["fpr"], axes["recall"], width, _height(width), 46)
    marks = [chart.baseline(0, 1), *chart.legend([("model", *SERIES[0]), ("no skill", *_NO_SKILL)])]
    if s.auc.reason:
        return chart, chart.picture(marks, f"AUC is {s.auc}.", "No ROC curve: one class only")
    xs, ys, title = s.curve("fpr"), s.curve("recall"), "ROC curve"
    if down_to is None:
        marks += _shaded(chart, chart.path(xs, ys))
        title += f": AUC {s.auc}"
    else:
        reached = s.steps["threshold"] >= down_to
        xs, ys = xs[reached], ys[reached]
        marks.append(stroke(chart.path(xs, ys), ACCENT, 2.5))
        marks += [dot(chart.x(x), chart.y(y), ACCENT, 3.5) for x, y in zip(xs, ys, strict=True)]
    return chart, chart.picture(marks, "No skill is the diagonal.", title)


def roc(
    s: Scores, threshold: float | None = None, *, width: float = HALF, so_far: bool = False
) -> Picture:
    """Recall against false positive rate. `so_far` draws it only down to the threshold."""
    if so_far:
        chart, curve = _roc_curve(s, width, threshold)
    else:
        chart, curve = _once(s, ("roc", width), lambda: _roc_curve(s, width, None))
    if threshold is None or s.auc.reason:
        return curve
    m = s.at(threshold)
    fpr, recall = m.fpr, m.recall
    alt = f"The point is at false positive rate {fpr}, recall {recall}."
    return marked(curve, dot(chart.x(fpr), chart.y(recall)), alt)


def _pr_curve(s: Scores, width: float) -> tuple[Chart, Picture]:
    axes, prevalence = _rate_axes(s), s.at(math.inf).prevalence
    chart = Chart(axes["recall"], axes["precision"], width, _height(width), 46)
    marks = chart.legend([("model", *SERIES[0]), (f"no skill {percent(prevalence)}", *_NO_SKILL)])
    marks.append(chart.baseline(prevalence, prevalence))
    if s.average_precision.reason:
        return chart, chart.picture(marks, "Recall is undefined.", "No PR curve: no positives")
    marks += _shaded(chart, chart.staircase(s.curve("recall"), s.curve("precision")[1:]))
    title = f"PR: average precision {s.average_precision}"
    return chart, chart.picture(marks, f"No skill is {percent(prevalence)}.", title)


def pr(s: Scores, threshold: float | None = None, *, width: float = HALF) -> Picture:
    """Precision against recall, in steps, so that the shaded area is the average precision."""
    chart, curve = _once(s, ("pr", width), lambda: _pr_curve(s, width))
    if threshold is None or s.average_precision.reason:
        return curve
    m = s.at(threshold)
    recall, precision = m.recall, m.precision
    point = "" if precision.reason else dot(chart.x(recall), chart.y(precision))
    return marked(curve, point, f"The point is at recall {recall}, precision {precision}.")


def tradeoff(
    s: Scores, threshold: float, first: str, second: str, *, width: float = HALF
) -> Picture:
    """Two rates against the threshold."""
    chart = Chart(score_axis(s, "threshold"), Axis("rate"), width, _height(width), 26)
    m, marks, entries = s.at(threshold), chart.cut(threshold), []
    for name, (colour, dashes) in zip((first, second), SERIES, strict=False):
        path = _once(s, (name, width), lambda: _by_threshold(chart, s, s.curve(name)))  # noqa: B023
        value = m.metric(name)
        marks.append(stroke(path, colour, 2.5, dashes))
        marks.append("" if value.reason else dot(chart.x_within(threshold), chart.y(value), colour))
        entries.append((f"{name} {_share(value)}", colour, dashes))
    alt = f"At threshold {threshold:g}, {first} is {m.metric(first)}, {second} {m.metric(second)}."
    return chart.picture(marks + chart.legend(entries, 18), alt)


def money(amount: float, currency: str = "") -> str:
    decimals = 0 if abs(amount) >= 20 or float(amount).is_integer() else 2
    return f"{'−' if amount < 0 else ''}{currency}{abs(amount):,.{decimals}f}"


def profit(
    p: Profit, threshold: float, *, width: float = HALF, currency: str = "$",
    limits: tuple[float, float] | None = None,
) -> Picture:  # fmt: skip
    """Payoff against the threshold. Fix `limits` when a slider changes the amounts."""
    s = p.scores

    def still_parts() -> tuple[Chart, list[str], str]:
        nobody, everybody, best = p.curve[0], p.curve[-1], p.curve.max()
        no_skill = max(nobody, everybody)
        # A deep loss at one end must not flatten the peak, which is what matters.
        reach = (best - min(nobody, no_skill)) or (best - p.curve.min()) or 1
        low, high = limits or (
            max(p.curve.min(), best - 1.6 * reach) - reach / 20,
            best + reach / 8,
        )
        ticks = "{x:,.0f}" if high - low >= 10 else "{x:g}"
        y_axis = Axis(f"payoff ({currency})" if currency else "payoff", low, high, ticks)
        chart = Chart(score_axis(s, "threshold"), y_axis, width, _height(width), 46)
        near = p.near_best()
        start, end = map(chart.x_within, near)
        entries = [
            ("near best", ACCENT + "66", ""),
            (f"no model: {money(no_skill, currency)}", *_NO_SKILL),
        ]
        line = stroke(_by_threshold(chart, s, p.curve), ACCENT, 2.5)
        marks = [
            box(start - 1, chart.top, end - start + 2, chart.bottom - chart.top, ACCENT, 0.2),
            chart.clipped(chart.baseline(no_skill, no_skill) + line),
            *chart.legend(entries),
        ]
        peak = f"at {p.best_threshold():g}; near-best runs from {near[0]:g} to {near[1]:g}"
        peak = peak if best > nobody else "by flagging nobody"
        alt = (
            f"The best is {money(best, currency)}, {peak}. "
            f"With no model, the best is {money(no_skill, currency)}."
        )
        return chart, marks, alt

    chart, backdrop, alt = _once(p, (width, currency, limits), still_parts)
    earned = p.at(threshold)
    point = chart.clipped(dot(chart.x_within(threshold), chart.y(earned)))
    marks = [*chart.cut(threshold), point]
    plan = "Flagging nobody" if threshold == math.inf else f"Payoff at {threshold:g}"
    return chart.picture(marks, alt, f"{plan}: {money(earned, currency)}", backdrop)


def reliability(s: Scores, *, width: float = HALF) -> Picture:
    """What the model said against what happened, for each tenth of the score range."""
    w, bands = cast.words(s), s.calibration()
    x, y = Axis("probability that the model gave"), Axis(f"share that were {w.positives}")
    chart, base = Chart(x, y, width, _height(width), 46), s.at(math.inf).prevalence
    marks = [
        stroke(chart.path(np.array([0, 1.0]), np.array([0, 1.0])), INK, 1.5, SERIES[2][1]),
        chart.baseline(base, base),
        stroke(chart.path(bands.mean_score, bands.share_positive), ACCENT, 2.5),
        *chart.legend(
            [("model", *SERIES[0]), ("calibrated", *SERIES[2]), ("no skill", *_NO_SKILL)]
        ),
    ]
    said = []
    for score, share, cases in zip(*bands, strict=True):
        marks.append(
            dot(chart.x(score), chart.y(share), ACCENT, 3 + 7 * math.sqrt(cases / len(s.score)))
        )
        said.append(f"said {score:.0%}, saw {share:.0%}")
    return chart.picture(marks, "; ".join(said) + ".", "Reliability")


def lines(
    x: Any, series: Mapping[str, Any], *, at: float, x_label: str, y_label: str,
    limits: tuple[float, float] = (0, 1), width: float = FULL,
) -> Picture:  # fmt: skip
    """Up to three lines over rising `x`, with their values read off at `at`."""
    if len(series) > len(SERIES):
        raise ValueError(f"One chart holds at most {len(SERIES)} lines.")
    xs = np.asarray(x, dtype=float)
    x_axis, y_axis = Axis(x_label, xs[0], xs[-1], "{x:g}"), Axis(y_label, *limits, "{x:g}")
    chart = Chart(x_axis, y_axis, width, _height(width), 26)
    marks, entries = chart.cut(at), []
    for (name, values), (colour, dashes) in zip(series.items(), SERIES, strict=False):
        ys = np.asarray(values, dtype=float)
        value = float(np.interp(at, xs, ys))
        marks.append(chart.clipped(stroke(chart.path(xs, ys), colour, 2.5, dashes)))
        marks.append(dot(chart.x(at), chart.y(value), colour))
        entries.append((f"{name}: {round(value, 3):g}", colour, dashes))
    alt = f"{y_label} against {x_label}. At {at:g}, {'; '.join(entry[0] for entry in entries)}."
    return chart.picture(marks + chart.legend(entries, 18), alt)
