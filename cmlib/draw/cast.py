"""How each class looks and is spoken of. Any class not listed here gets a plain shape."""

import math
from typing import Any, NamedTuple, Protocol

from cmlib.draw.shapes import OUTCOME
from cmlib.metrics.definitions import PLAIN, Words

# Each icon fits a circle of radius 24 about the origin, and takes its colour from its parent.
_PERSON = "M-5-16a5 5 0 1 0 .01 0zM-8-5h6q5 0 5 5v8h-3v11h-4.2v-10h-1.6v10h-4.2v-11h-3v-8q0-5 5-5z"
_TRAVELLER = (  # one path, since a crowd holds dozens; the last part is the hole in the handle
    f'<path d="{_PERSON}M7 7h2v-4h7v4h1q2 0 2 2v7q0 2-2 2h-10q-2 0-2-2v-7q0-2 2-2z'
    'M10.7 4.7v2.3h3.6v-2.3z"/>'
)
_SMUGGLER = (
    f'<path d="{_PERSON}"/><path d="M-14.5-13.5h19v-2.2h-4.2l-1.5-6h-7.6l-1.5 6h-4.2z'
    'M8-5h10l4 5.5-9 11.5-9-11.5z"/>'
    '<path d="M4 .5h18M10.5-5l-1.5 5.5 4 11 4-11-1.5-5.5" fill="none" stroke="#fff" '
    'stroke-width=".9"/>'
)
_FRUIT = (
    '<path d="M0-9c7-5 17-2 17 9 0 10-7 21-13 19q-4-1.5-8 0c-6 2-13-9-13-19 0-11 10-14 17-9z'
    'M-1-10q0-5-3-9l2-1q3 4 3 10z"/>'
)
_GOOD = _FRUIT + (
    '<path d="M2-13q1-8 10-7-1 8-10 7z"/><path d="M-12 1q0-6 5-7" fill="none" stroke="#fff" '
    'stroke-width="2" stroke-linecap="round"/>'
)
_ROTTEN = _FRUIT + (
    '<path d="M-8-3a5 5 0 1 0 .01 0zM-1 9a3 3 0 1 0 .01 0zM7-2a4.5 4.5 0 1 0 .01 0z" '
    'fill="#3b2410"/><path d="M7 2q6 0 5-7t6-7" fill="none" stroke="#3b2410" stroke-width="5.5" '
    'stroke-linecap="round"/><path d="M7 2q6 0 5-7t6-7" fill="none" stroke="#f7d9d0" '
    'stroke-width="3.2" stroke-linecap="round"/>'
)
_DIAMOND, _DISC = '<path d="M0-17 17 0 0 17-17 0z"/>', '<circle r="12"/>'


class Character(NamedTuple):
    kind: str  # what both classes are
    plural: str
    fate: str  # what happens to a case that is predicted to be of this class
    icon: str = ""


CAST = {
    "smuggler": Character("travellers", "smugglers", "searched", _SMUGGLER),
    "innocent": Character("travellers", "innocent travellers", "waved through", _TRAVELLER),
    "rotten": Character("apples", "rotten apples", "binned", _ROTTEN),
    "good": Character("apples", "good apples", "kept", _GOOD),
    "malignant": Character("tumours", "malignant tumours", "flagged"),
    "benign": Character("tumours", "benign tumours", "cleared"),
    "subscriber": Character("customers", "subscribers", "called"),
    "decliner": Character("customers", "decliners", "not called"),
}


class TwoClasses(Protocol):
    @property
    def positive(self) -> Any: ...
    @property
    def negative(self) -> Any: ...


def characters(of: TwoClasses) -> tuple[Character, Character] | None:
    """Only a matched pair counts: "good" against "bad" loans is no basket of apples."""
    first, second = CAST.get(of.positive), CAST.get(of.negative)
    return (first, second) if first and second and first.kind == second.kind else None


def words(of: TwoClasses) -> Words:
    if pair := characters(of):
        return Words(pair[0].kind, pair[0].plural, pair[1].plural, pair[0].fate, pair[1].fate)
    if of.positive == "positive":
        return PLAIN
    return Words("cases", f"“{of.positive}” cases", f"“{of.negative}” cases", "flagged", "passed")


def icon(of: TwoClasses, cell: str, x: float, y: float, size: float, bare: str = "") -> str:
    """One case. Its shape is its actual class, and a ring means predicted positive.

    Give a colour as `bare` to show the class alone, with no outcome.
    """
    side = 0 if cell in ("tp", "fn") else 1
    pair = characters(of)
    shape = (pair and pair[side].icon) or (_DIAMOND, _DISC)[side]
    colour = bare or OUTCOME[cell]
    if not bare and cell in ("tp", "fp"):
        shape += f'<circle r="26" fill="none" stroke="{colour}" stroke-width="2.5"/>'
    place = f"translate({x:.1f} {y:.1f})scale({size / 56:.2f})"
    return f'<g transform="{place}" fill="{colour}">{shape}</g>'


def fitting(count: int, width: float, height: float, largest: float) -> float:
    """The largest icon size at which `count` icons fit in a box."""
    count = max(count, 1)
    return min(largest, max(min(width / math.ceil(count / r), height / r) for r in range(1, 13)))


def huddle(of: TwoClasses, cells: list[str], x: float, y: float, width: float, size: float) -> str:
    """Icons in even rows, centred on (x, y)."""
    rows = max(1, math.ceil(len(cells) / int(width / size + 1e-6)))
    across = math.ceil(len(cells) / rows)
    left, top = x - (across - 1) * size / 2, y - (rows - 1) * size / 2
    return "\n".join(
        icon(of, cell, left + i % across * size, top + i // across * size, size)
        for i, cell in enumerate(cells)
    )
