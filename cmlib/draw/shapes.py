"""The palette and a few SVG elements. All text passes through `text`, which escapes it."""

from markupsafe import escape

# From Okabe and Ito's colour-blind-safe set, in mid tones that show on white and on black.
OUTCOME = {"tp": "#1a7fc1", "fn": "#d55e00", "fp": "#e69f00", "tn": "#8995a1"}
# Curves and bars are not outcomes, so they have colours of their own, each with its own dashes.
SERIES = (("#009e73", ""), ("#b45cc0", "9 4"), ("currentColor", "2 4"))
ACCENT = SERIES[0][0]
INK = "currentColor"
UNJUDGED = ("#8a6bbe", OUTCOME["tn"])  # the two classes, before any prediction
FULL = 840  # fits beside JupyterLab's file browser in a window 1280 px wide
HALF = FULL // 2


def text(
    x: float, y: float, words: object, *, size: float = 15, anchor: str = "middle",
    bold: bool = False, soft: bool = False, fit: float | None = None, upright: bool = False,
) -> str:  # fmt: skip
    """Text that shrinks a little, and is then cut short, to stay within `fit` pixels."""
    words = str(words)
    if fit and words:
        letter = 0.58 if bold else 0.52  # a generous mean width, in ems
        size = max(min(size, fit / (letter * len(words))), min(size, 11))
        if len(words) > (room := max(2, round(fit / (letter * size)))):
            words = words[: room - 1] + "…"
    style = f' font-size="{size:.3g}"' * (size != 15)
    style += f' text-anchor="{anchor}"' * (anchor != "middle")
    style += ' font-weight="700"' * bold + ' opacity=".75"' * soft
    style += f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upright else ""
    return f'<text x="{x:.1f}" y="{y:.1f}"{style}>{escape(words)}</text>'


def heading(words: str, width: float) -> str:
    return text(8, 19, words, size=16, anchor="start", bold=True, fit=width - 16) if words else ""


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def box(
    x: float, y: float, width: float, height: float, colour: str,
    opacity: float = 1, *, round_: float = 0, outline: str = "",
) -> str:  # fmt: skip
    edge = f' stroke="{outline}" stroke-width="2.5"' if outline else ""
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{round_}" '
        f'fill="{colour}" fill-opacity="{opacity:.2f}"{edge}/>'
    )


def stroke(path: str, colour: str = INK, width: float = 2, dashes: str = "", more: str = "") -> str:
    more += f' stroke-dasharray="{dashes}"' if dashes else ""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.3g}"{more}/>'


def segment(
    x1: float, y1: float, x2: float, y2: float,
    colour: str = INK, width: float = 2, dashes: str = "",
) -> str:  # fmt: skip
    return stroke(f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}", colour, width, dashes)


def dot(x: float, y: float, colour: str = INK, radius: float = 6) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'


def faded(marks: str, lit: bool) -> str:
    return marks if lit else f'<g opacity=".3">{marks}</g>'


def window(x: float, y: float, width: float, height: float, marks: str) -> str:
    """Only the part of `marks` that lies in a rectangle. A clipPath would need a page-wide id."""
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<svg {place} viewBox="{x:.1f} {y:.1f} {width:.1f} {height:.1f}">\n{marks}\n</svg>'
