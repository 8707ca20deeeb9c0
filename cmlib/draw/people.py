"""The cases themselves: as a crowd, as a fraction, and in order of score."""

import math
from typing import Any

import numpy as np

from cmlib.draw import cast
from cmlib.draw.axes import Chart
from cmlib.draw.curves import score_axis
from cmlib.draw.matrices import MOST_ICONS
from cmlib.draw.picture import Picture, single
from cmlib.draw.shapes import (
    FULL,
    OUTCOME,
    UNJUDGED,
    box,
    capitalised,
    faded,
    heading,
    segment,
    stroke,
    text,
)
from cmlib.metrics import ConfusionMatrix, Scores
from cmlib.metrics.definitions import RATES, RateDefinition, metric_name
from cmlib.metrics.measure import percent

_WIDTH = 370  # with a matrix beside it, a crowd fills the page


def _outcome(positive: bool, flagged: bool) -> str:
    return ("tp" if flagged else "fn") if positive else ("fp" if flagged else "tn")


def _described(m: ConfusionMatrix) -> dict[str, str]:
    w = cast.words(m)
    return {
        "fn": f"{w.positives} {w.passed}: {m.fn:,}",
        "tp": f"{w.positives} {w.flagged}: {m.tp:,}",
        "fp": f"{w.negatives} {w.flagged}: {m.fp:,}",
        "tn": f"{w.negatives} {w.passed}: {m.tn:,}",
    }


def _rate(name: str) -> RateDefinition:
    if (rate := RATES.get(metric_name(name))) is None:
        raise ValueError(f"{name} is no share of one population. Choose from {', '.join(RATES)}.")
    return rate


def crowd(
    actual: Any, predicted: Any = None, *, positive: Any = None, highlight: str | None = None,
    names: bool = True, title: str = "",
) -> Picture:  # fmt: skip
    """Every case, numbered in row order; without predictions, only their classes.

    Give a ConfusionMatrix alone to see its cases grouped by outcome.
    """
    judged = predicted is not None or isinstance(actual, ConfusionMatrix)
    if isinstance(actual, ConfusionMatrix):
        m, cells = actual, None
    else:
        calls = predicted if judged else actual
        m = ConfusionMatrix.from_labels(actual, calls, positive=positive)
        cells = list(map(_outcome, *(np.ravel(c) == m.positive for c in (actual, calls))))
    if m.total > MOST_ICONS:
        return _dots(m, title)
    numbered = cells is not None
    cells = cells or [cell for cell, count in m.counts.items() for _ in range(count)]
    lit = _rate(highlight).below if highlight else "tp fn fp tn"
    across = max(5, math.ceil(math.sqrt(m.total)))
    wide, top = (_WIDTH - 20) / across, 4 + 26 * bool(title)
    tall = 0.84 * wide
    marks = [heading(title, _WIDTH)]
    for i, cell in enumerate(cells):
        x, y = 12 + (i % across + 0.5) * wide, top + (i // across + 0.5) * tall
        mark = cast.icon(m, cell, x, y, 0.72 * wide, "" if judged else UNJUDGED[cell == "tn"])
        if numbered:
            mark += text(x - 0.33 * wide, y - 0.3 * tall, i + 1, size=11, anchor="end", soft=True)
        if names and judged and across < 7:
            mark += text(x + 0.42 * wide, y + 0.44 * tall, cell.upper(), size=11, bold=True)
        marks.append(faded(mark, cell in lit))
    w = cast.words(m)
    foot = top + math.ceil(m.total / across) * tall + 20
    marks += [
        cast.icon(m, "fn", 26, foot, 30, OUTCOME["tn"] if judged else UNJUDGED[0]),
        text(42, foot + 5, m.positive, size=14, anchor="start", fit=72),
        cast.icon(m, "tn", 136, foot, 30),
        text(152, foot + 5, m.negative, size=14, anchor="start", fit=72),
    ]
    if not judged:
        alt = f"{m.total} {w.cases}: {m.tp} {w.positives} and {m.tn} {w.negatives}."
    else:
        marks.append(stroke(f"M246 {foot - 10:.1f}a10 10 0 1 0 .01 0z"))
        marks.append(text(262, foot + 5, w.flagged, size=14, anchor="start", fit=104))
        alt = f"{m.total} {w.cases}: {'; '.join(_described(m).values())}."
    if numbered:
        for group, inside in {w.positives: "tp fn", w.flagged: "tp fp" * judged}.items():
            members = ", ".join(str(i + 1) for i, cell in enumerate(cells) if cell in inside)
            alt += f" {capitalised(group)}: numbers {members}." * bool(members)
    return single(_WIDTH, foot + 20, marks, alt)


def _dots(m: ConfusionMatrix, title: str) -> Picture:
    """Too many for icons: squares for the flagged, dots for the rest, several cases to each."""
    each = math.ceil(m.total / 2000)
    across = math.ceil(math.sqrt(1.6 * m.total / each))
    pitch, top = (_WIDTH - 16) / across, 6 + 26 * bool(title)
    foot = top + math.ceil(m.total / each / across) * pitch
    marks, counted, start = [heading(title, _WIDTH)], 0, 0
    # In this order the positives lie together, and so do the flagged.
    for line, (cell, label) in enumerate(_described(m).items()):
        counted += m.counts[cell]
        end, path = round(counted / each), ""
        while start < end:
            row, column = divmod(start, across)
            run = min(end - start, across - column)
            x, y = 8 + (column + 0.5) * pitch, top + (row + 0.5) * pitch
            path += f"M{x:.1f} {y:.1f}h{(run - 0.9) * pitch:.1f}"
            start += run
        cap = f' stroke-linecap="{"square" if cell in ("tp", "fp") else "round"}"'
        level = foot + 16 + 20 * line
        marks += [
            stroke(
                path, OUTCOME[cell], (0.5 if cell == "tn" else 0.8) * pitch, f"0 {pitch:.3f}", cap
            ),
            stroke(f"M15 {level:.1f}h.01", OUTCOME[cell], 11, more=cap),
            text(
                28, level + 5, f"{cell.upper()}, {label}", size=14, anchor="start", fit=_WIDTH - 32
            ),
        ]
    cases = cast.words(m).cases
    if each > 1:
        scale = f"Each mark stands for {each:,} {cases}."
        marks.append(text(8, foot + 100, scale, size=13, anchor="start", soft=True))
    alt = f"{m.total:,} {cases}: {'; '.join(_described(m).values())}."
    return single(_WIDTH, foot + 108, marks, alt)


def _sides(rate: RateDefinition) -> tuple[list[str], list[str]]:
    """The cells above and below the line, with those that are in both coming first."""
    above = rate.above.split()
    return above, above + [cell for cell in rate.below.split() if cell not in above]


def icon_fraction(m: ConfusionMatrix, metric: str) -> Picture:
    """The heart of `fraction`, small enough for the cheat sheet."""
    marks = [segment(4, 42, 196, 42, width=1.5)]
    for cells, y in zip(_sides(_rate(metric)), (20, 64), strict=True):
        members = [cell for cell in cells for _ in range(m.counts[cell])]
        marks.append(cast.huddle(m, members, 100, y, 200, cast.fitting(len(members), 200, 40, 36)))
    return single(200, 84, marks, f"{metric}: {m.metric(metric)}.")


def fraction(m: ConfusionMatrix, metric: str) -> Picture:
    """A rate as the cases that it counts, over the cases that it asks about."""
    rate, value = _rate(metric), m.metric(metric)
    title = f"{capitalised(rate.title)}: {rate.meaning(cast.words(m))}"
    above, below = _sides(rate)
    left, room, level, half = 150, 490, 96, 64
    whole = sum(m.counts[cell] for cell in below)
    size = cast.fitting(whole, room, half - 2, 52)
    marks = [heading(title, FULL), segment(left, level, left + room, level)]
    for cells, order, side in ((above, rate.above, -1), (below, rate.below, 1)):
        if whole <= MOST_ICONS:
            members = [cell for cell in cells for _ in range(m.counts[cell])]
            marks.append(cast.huddle(m, members, left + room / 2, level + side * 34, room, size))
        else:
            x, y = float(left), level + side * 22 - 14
            for cell in cells:
                marks.append(box(x, y, room * m.counts[cell] / whole, 28, OUTCOME[cell]))
                x += room * m.counts[cell] / whole
            parts = " + ".join(f"{m.counts[cell]:,} {cell.upper()}" for cell in cells)
            marks.append(text(left, level + side * 49 + 5, parts, size=14, anchor="start"))
        count, y = sum(m.counts[cell] for cell in cells), level + side * 17 + 6
        marks.append(text(64, y, "+".join(order.upper().split()), size=16, fit=112))
        marks.append(text(702, y + side * 2 + 2, f"{count:,}", size=24, bold=True, fit=68))
    marks += [segment(10, level, 118, level, width=1.5), segment(672, level, 732, level)]
    marks += [text(x, level + 6, "=", size=18) for x in (134, 656, 746)]
    shown = percent(value) if whole else "undefined"
    marks.append(text(758, level + 8, shown, size=24, anchor="start", bold=True, fit=80))
    if not whole:
        marks.append(text(left + room / 2, level + 36, f"no {rate.population(cast.words(m))}"))
    return single(FULL, level + half + 6, marks, f"{title}. {value}.")


def _ranked(s: Scores, threshold: float) -> tuple[list[tuple[float, str]], str]:
    """Each case's score and outcome, lowest score first, and the same in words."""
    if len(s.score) > MOST_ICONS:
        raise ValueError(f"More than {MOST_ICONS} cases will not fit. Use draw.histogram.")
    m, rows = s.at(threshold), s.ranking[::-1]
    cases = [
        (float(s.score[row]), _outcome(s.is_positive[row], rank >= m.fn + m.tn))
        for rank, row in enumerate(rows)
    ]
    return cases, f"At threshold {threshold:g}: {'; '.join(_described(m).values())}."


def lineup(s: Scores, threshold: float) -> Picture:
    """Each case standing at its score: positives in the upper lane, negatives in the lower."""
    cases, alt = _ranked(s, threshold)
    w, size = cast.words(s), 36
    chart = Chart(score_axis(s), None, FULL, 280)
    divide = chart.top + 26 + size + 8
    marks = [
        segment(chart.left, divide, chart.right, divide, OUTCOME["tn"], 1),
        text(chart.left + 6, divide - 8, w.positives, anchor="start", bold=True),
        text(chart.right - 6, chart.bottom - 8, w.negatives, anchor="end", bold=True),
        *chart.cut(threshold, f"← {w.passed}", f"{w.flagged} →"),
    ]
    lanes: dict[bool, list[float]] = {True: [], False: []}  # the last x in each line of a lane
    placed = []
    for score, cell in cases:
        x, lane = chart.x(score), lanes[cell in ("tp", "fn")]
        line = next((i for i, last in enumerate(lane) if x - last >= 0.8 * size), len(lane))
        lane[line : line + 1] = [x]
        placed.append((cell, x, line))
    for cell, x, line in placed:
        if cell in ("tp", "fn"):
            y = divide - 4 - size / 2 - line * 26 / len(lanes[True])
        else:
            y = (
                divide
                + 4
                + size / 2
                + line * min(size, (chart.bottom - divide - 8) / len(lanes[False]))
            )
        marks.append(cast.icon(s, cell, x, y, size))
    return chart.picture(marks, alt)


def queue(s: Scores, threshold: float) -> Picture:
    """The cases in one line, highest score first."""
    cases, alt = _ranked(s, threshold)
    w, pitch = cast.words(s), min(60, (FULL - 16) / len(cases))
    marks = []
    for i, (score, cell) in enumerate(reversed(cases)):
        x = 8 + (i + 0.5) * pitch
        marks += [
            cast.icon(s, cell, x, 48, pitch),
            text(x, 62 + pitch / 2, f"{score:.2f}", size=12),
        ]
    cut = 8 + pitch * sum(cell in ("tp", "fp") for _, cell in cases)
    marks.append(segment(cut, 26, cut, 68 + pitch / 2, width=2.5))
    marks.append(heading(f"Highest score first. Those left of the line are {w.flagged}.", FULL))
    return single(FULL, 76 + pitch / 2, marks, alt)
