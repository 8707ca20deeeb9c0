"""matplotlib lays out a chart's frame once; what moves is placed by the axes' own transform."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np

from cmlib.draw.picture import Picture, single
from cmlib.draw.shapes import INK, OUTCOME, heading, segment, stroke, text, window
from cmlib.metrics.columns import Array

_INK = "#010203"  # stands in for the page's text colour, which matplotlib cannot name
_STYLE = {
    "svg.fonttype": "none", "text.parse_math": False, "font.size": 13,
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": OUTCOME["tn"],
    "axes.labelcolor": _INK, "xtick.color": _INK, "ytick.color": _INK,
    "xtick.labelsize": 12, "ytick.labelsize": 12, "xtick.major.size": 0, "ytick.major.size": 0,
    "xtick.major.pad": 7, "ytick.major.pad": 6,
    "axes.grid": True, "grid.color": OUTCOME["tn"], "grid.alpha": 0.2,
}  # fmt: skip


class Axis(NamedTuple):
    label: str
    low: float = 0
    high: float = 1
    ticks: str = "{x:.0%}"  # a format for the tick labels; "" for no ticks


@lru_cache(maxsize=128)
def _frame(x: Axis, y: Axis | None, width: float, height: float, head: float) -> tuple[str, Any]:
    """The frame as SVG, and where its plotting area lies: left, bottom, right, top."""
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, in its own fonts
        figure = Figure(figsize=(width / 72, height / 72), dpi=72)
        figure.set_layout_engine("constrained", rect=(0, 0, 1 - 8 / width, 1 - head / height))
        axes = figure.add_subplot()
        y = y or Axis("", ticks="")
        gaps, steps = (5, [1, 2, 5, 10]) if width > 300 else (4, [1, 2, 2.5, 5, 10])
        axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
        for spec, axis, room in ((x, axes.xaxis, width - 70), (y, axes.yaxis, height - head - 30)):
            label = "\n".join(textwrap.fill(line, int(room / 6)) for line in spec.label.split("\n"))
            axis.set_label_text(label)
            if spec.ticks:
                axis.set_major_formatter(spec.ticks)
                axis.get_major_locator().set_params(nbins=gaps, steps=steps)  # type: ignore[call-arg]
            else:
                axis.set_ticks([])
        figure.savefig(file := io.StringIO(), format="svg", transparent=True)
        (left, bottom), (right, top) = axes.transData.transform([(x.low, y.low), (x.high, y.high)])
    drawing = ElementTree.fromstring(file.getvalue()).find("{*}g")  # leaves the page-wide <style>
    assert drawing is not None
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib.pop("id", None)
        element.attrib.pop("clip-path", None)
        if style := element.get("style"):
            kept = (rule for rule in style.split("; ") if not rule.startswith("font-family"))
            element.set("style", "; ".join(kept).replace(_INK, INK))
    svg = " ".join(ElementTree.tostring(drawing, "unicode").split())
    area = tuple(map(float, (left, height - bottom, right, height - top)))
    return f'<g text-anchor="start">{svg}</g>', area


class Chart:
    """A cached frame, and the means to put marks on it."""

    def __init__(
        self, x: Axis, y: Axis | None, width: float, height: float, head: float = 0
    ) -> None:
        self._x, self._y, self.width, self.height = x, y or Axis(""), width, height
        self._svg, (self.left, self.bottom, self.right, self.top) = _frame(
            x, y, width, height, head
        )

    def x(self, value: Any) -> Any:
        share = (value - self._x.low) / (self._x.high - self._x.low)
        return self.left + share * (self.right - self.left)

    def y(self, value: Any) -> Any:
        share = (value - self._y.low) / (self._y.high - self._y.low)
        return self.bottom + share * (self.top - self.bottom)

    def x_within(self, value: float) -> float:
        return float(min(max(self.x(value), self.left), self.right))

    def path(self, xs: Array, ys: Array) -> str:
        """A line through the points, thinned to what a screen can show. NaNs are left out."""
        known = ~np.isnan(ys)
        x, y = self.x(xs[known]), np.clip(self.y(ys[known]), -self.height, 2 * self.height)
        if not len(x):
            return ""
        travelled = (np.abs(np.diff(x)) + np.abs(np.diff(y))).cumsum()
        # Keep a point for every few pixels travelled, and both ends of every long stride.
        stride = max(3, travelled[-1] / 400) if len(travelled) else 1
        crossed = np.diff(np.floor(travelled / stride), prepend=0)
        keep = np.r_[True, crossed > 0] | np.r_[crossed > 1, True]
        if len(x) < 200:
            keep[:] = True
        points = np.column_stack([x[keep], y[keep]])
        return "M" + ("%.1f %.1f " * len(points)) % tuple(points.ravel().tolist())

    def staircase(self, edges: Array, heights: Array) -> str:
        """A line that holds `heights[i]` from `edges[i]` to `edges[i + 1]`."""
        return self.path(edges.repeat(2)[1:-1], heights.repeat(2))

    def clipped(self, marks: str) -> str:
        return window(0, self.top - 2, self.width, self.bottom - self.top + 4, marks)

    def baseline(self, start: float, end: float) -> str:
        return segment(self.left, self.y(start), self.right, self.y(end), OUTCOME["tn"], 2, "5 4")

    def cut(self, value: float, before: str = "", after: str = "") -> list[str]:
        """An upright line, with words to either side where there is room."""
        x = self.x_within(value)
        marks = [segment(x, self.top, x, self.bottom)]
        if before and x - self.left > 7.5 * len(before):
            marks.append(text(x - 8, self.top + 14, before, size=14, anchor="end"))
        if after and self.right - x > 7.5 * len(after):
            marks.append(text(x + 8, self.top + 14, after, size=14, anchor="start"))
        return marks

    def legend(self, entries: list[tuple[str, str, str]], level: float = 38) -> list[str]:
        """One line of (label, colour, dashes), above the plotting area."""
        marks, x = [], 8.0
        letter = min(8.5, (self.width - 8 - 36 * len(entries)) / sum(len(e[0]) for e in entries))
        for label, colour, dashes in entries:
            room = letter * len(label)
            marks.append(stroke(f"M{x:.0f} {level - 5}h24", colour, 3, dashes))
            marks.append(text(x + 29, level, label, size=14, anchor="start", fit=room))
            x += 36 + room
        return marks

    def picture(
        self, marks: list[str], alt: str, title: str = "", backdrop: Sequence[str] = ()
    ) -> Picture:
        marks, alt = [heading(title, self.width), *marks], f"{title}. {alt}" if title else alt
        return single(self.width, self.height, marks, alt, self._svg, backdrop)
