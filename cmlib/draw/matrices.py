"""The labelled matrix with its margins, in any layout and for any number of classes."""

from typing import Any

from cmlib.draw import cast
from cmlib.draw.picture import Picture, single
from cmlib.draw.shapes import ACCENT, FULL, INK, OUTCOME, box, faded, heading, text
from cmlib.metrics import ConfusionMatrix, MulticlassMatrix
from cmlib.metrics.definitions import CELLS, RATES, metric_name

MOST_DRAWN = 15  # classes; more would be too small to read
MOST_ICONS = 60


def matrix(
    m: ConfusionMatrix | MulticlassMatrix, *, rows: str = "actual", positive_first: bool = True,
    highlight: Any = None, names: bool = True, icons: bool = False, title: str = "",
    width: float | None = None,
) -> Picture:  # fmt: skip
    """`highlight` is a rate's name or, with many classes, the class to treat as positive.

    `names=False` leaves the cells unnamed, and `icons=True` stands the cases in them.
    """
    if rows not in ("actual", "predicted"):
        raise ValueError(f"rows must be 'actual' or 'predicted', not {rows!r}.")
    if isinstance(m, MulticlassMatrix):
        return _many(m, rows, highlight, title, width)
    order = slice(None, None, 1 if positive_first else -1)
    roles = [row[order] for row in [["tp", "fn"], ["fp", "tn"]][order]]
    counts = [[getattr(m, cell) for cell in row] for row in roles]
    pair = cast.characters(m)
    fates = [each.fate for each in pair][order] if pair else []
    width = width or (FULL if icons else 470)
    tall = 146 if icons else 90 if width >= 380 else 72
    grid = _Grid([m.positive, m.negative][order], counts, rows, title, width, tall, fates)
    rate = RATES.get(metric_name(highlight)) if highlight else None
    if highlight and not rate:
        raise ValueError(f"Only a rate has cells to highlight: {', '.join(RATES)}.")
    for i, row in enumerate(roles):
        for j, cell in enumerate(row):
            x, y, count = *grid.corner(i, j), counts[i][j]
            strength = 0.5 if rate and cell in rate.above else 0.2
            lit = bool(rate and cell in rate.below)
            tile = grid.tile(i, j, OUTCOME[cell if names else "tn"], strength, lit)
            middle, room = x + grid.wide / 2, grid.wide - 10
            label = f"{CELLS[cell]} ({cell.upper()})"
            if icons and 0 < max(m.counts.values()) <= MOST_ICONS:
                tile += text(x + 12, y + 24, label, anchor="start", fit=room - 50) * names
                size = cast.fitting(max(m.counts.values()), room - 6, tall - 40, 52)
                marks = cast.huddle(m, [cell] * count, middle, y + 14 + tall / 2, room - 6, size)
                marks += text(x + room - 2, y + 27, count, size=24, anchor="end", bold=True)
            else:
                label, size = (label, min(14, room / 10)) if room > 112 else (cell.upper(), 14)
                tile += text(middle, y + tall / 2 + 22, label, size=size) * names
                level = y + tall / 2 + (0 if names else 10)
                marks = text(middle, level, f"{count:,}", size=28, bold=True, fit=room)
            grid.backdrop.append(faded(tile, lit or not rate))
            grid.marks.append(faded(marks, lit or not rate))
            grid.say(i, j, f"{cell.upper()} " * names)
    if rate:
        grid.alt.append(f"{rate.above.upper()} counted, out of {rate.below.upper()}")
    return grid.picture()


def _many(k: MulticlassMatrix, rows: str, focus: Any, title: str, width: float | None) -> Picture:
    size, counts = len(k.classes), k.counts.tolist()
    if size > MOST_DRAWN:
        alt = f"{size:,} classes are too many to draw. See .counts, or .one_vs_rest(label)."
        return single(FULL, 36, [text(8, 22, alt, anchor="start")], alt)
    chosen = None if focus is None else k.one_vs_rest(focus).positive
    width = width or min(FULL, 200 + 90 * size)
    grid = _Grid(list(k.classes), counts, rows, title, width, max(30, min(70, 260 / size)), [])
    for i, actual in enumerate(k.classes):
        for j, predicted in enumerate(k.classes):
            x, y, count = *grid.corner(i, j), counts[i][j]
            middle, level = x + grid.wide / 2, y + grid.tall / 2 + 6
            if chosen is None:
                cell, shade = "", 0.06 + 0.5 * count / max(1, sum(counts[i]))
                marks = grid.tile(i, j, ACCENT if i == j else OUTCOME["tn"], shade)
            else:
                cell = [["tn", "fp"], ["fn", "tp"]][actual == chosen][predicted == chosen]
                marks, level = grid.tile(i, j, OUTCOME[cell], 0.25), level - 6
                marks += text(middle, level + 15, cell.upper(), size=12)
            figure = min(22, grid.tall / 2.2)
            marks += text(middle, level, f"{count:,}", size=figure, bold=True, fit=grid.wide - 6)
            grid.marks.append(marks)
            grid.say(i, j, f"{cell.upper()} " * bool(cell))
    return grid.picture()


class _Grid:
    """Headers and margins. Cells are addressed (actual, predicted), whichever way they lie."""

    def __init__(
        self, classes: list[Any], counts: list[list[int]], rows: str, title: str,
        width: float, tall: float, fates: list[str],
    ) -> None:  # fmt: skip
        self.classes, self.counts, self.turned = classes, counts, rows == "predicted"
        k, roomy = len(classes), width >= 380
        across = "actual" if self.turned else "predicted"
        self.left = (124 if self.turned and fates else 108) if roomy else 102
        self.top = 50 + 26 * bool(title) + 16 * bool(fates and not self.turned)
        self.width, self.tall = width, tall
        self.wide = (width - self.left - (62 if roomy else 8)) / k
        right, bottom = self.left + k * self.wide, self.top + k * tall
        self.height = bottom + (32 if roomy else 8)
        self.alt = [f"{title + '. ' if title else ''}Matrix with {rows} in rows"]
        first = 18 + 26 * bool(title)
        self.marks: list[str] = []
        self.backdrop = [
            heading(title, width),
            text((self.left + right) / 2, first, across.upper(), size=13, soft=True),
            text(16, (self.top + bottom) / 2, rows.upper(), size=13, soft=True, upright=True),
        ]
        sums = [sum(row) for row in counts], [sum(column) for column in zip(*counts, strict=True)]
        row_sums, column_sums = sums[::-1] if self.turned else sums
        for i, name in enumerate(classes):
            x, y = self.left + (i + 0.5) * self.wide, self.top + (i + 0.5) * tall + 5
            edge, room = self.left - 6, self.left - 28
            self.backdrop.append(text(x, first + 22, name, bold=True, fit=self.wide - 4))
            self.backdrop.append(text(edge, y, name, anchor="end", bold=True, fit=room))
            if fates and self.turned:
                self.backdrop.append(text(edge, y + 17, fates[i], size=13, anchor="end", soft=True))
            elif fates:
                self.backdrop.append(text(x, first + 39, fates[i], size=13, soft=True))
            if roomy:
                self.marks.append(text(right + 31, y, f"{row_sums[i]:,}", soft=True, fit=58))
                self.marks.append(
                    text(x, bottom + 21, f"{column_sums[i]:,}", soft=True, fit=self.wide)
                )
        if roomy:
            self.marks += [
                text(right + 31, first + 22, "total", size=13, soft=True),
                text(self.left - 6, bottom + 21, "total", size=13, anchor="end", soft=True),
                text(right + 31, bottom + 21, f"{sum(row_sums):,}", soft=True, fit=58),
            ]

    def corner(self, actual: int, predicted: int) -> tuple[float, float]:
        row, column = (predicted, actual) if self.turned else (actual, predicted)
        return self.left + column * self.wide, self.top + row * self.tall

    def tile(self, i: int, j: int, colour: str, strength: float, lit: bool = False) -> str:
        x, y = self.corner(i, j)
        edge = INK if lit else ""
        return box(
            x + 2, y + 2, self.wide - 4, self.tall - 4, colour, strength, round_=6, outline=edge
        )

    def say(self, i: int, j: int, name: str) -> None:
        actual, predicted = self.classes[i], self.classes[j]
        self.alt.append(f"actual {actual}, predicted {predicted}: {name}{self.counts[i][j]:,}")

    def picture(self) -> Picture:
        k = len(self.classes)
        cells = self.alt[1 : 1 + k * k]
        if self.turned:  # spoken in the order in which it is seen
            cells = [cell for j in range(k) for cell in cells[j::k]]
        alt = "; ".join([self.alt[0], *cells, *self.alt[1 + k * k :]]) + "."
        return single(self.width, self.height, self.marks, alt, backdrop=self.backdrop)
