"""One picture object for the live widget, the saved still, the memo and the web page."""

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup, escape

from cmlib.draw.shapes import text

_FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"
_DEFAULTS = f"font:15px {_FONT};text-anchor:middle;fill:currentColor"
# An <img> inherits no colours, so a still brings its own, and its own background to match.
_THEME = (
    "<style>.cm-still{color:#1f2328}.cm-paper{fill:#fff}@media(prefers-color-scheme:dark)"
    "{.cm-still{color:#eee}.cm-paper{fill:#111}}</style>"
)


class Panel(NamedTuple):
    width: float
    height: float
    marks: str  # SVG for what a slider may change
    alt: str
    frame: str = ""  # SVG for what stays still, which a live figure sends only once
    backdrop: str = ""  # SVG under the marks, which new data change and a new threshold does not

    @property
    def moving(self) -> str:
        return f"{self.backdrop}\n{self.marks}"


@dataclass(frozen=True, repr=False)
class Picture:
    """Rows of panels, which wrap on a narrow screen, and perhaps a sentence below."""

    rows: tuple[tuple[Panel, ...], ...]
    caption: str = ""

    @property
    def alt(self) -> str:
        """What the picture shows, in words, numbers included."""
        return " ".join([*(panel.alt for row in self.rows for panel in row), self.caption]).strip()

    def _layer(self, part: str) -> str:
        rows = (
            '\n<div style="display:flex;flex-wrap:wrap;align-items:flex-start">'
            + "".join(
                f'\n<svg viewBox="0 0 {p.width:g} {p.height:g}" style="'
                f"min-width:calc(var(--cm-least,0)*{p.width:g}px);"
                f'flex:{p.width:g} 1 {0.78 * p.width:.0f}px;max-width:{1.12 * p.width:.0f}px">'
                f"\n{getattr(p, part)}</svg>"
                for p in row
            )
            + "</div>"
            for row in self.rows
        )
        return "".join(rows)

    @property
    def frames(self) -> Markup:
        """HTML for the still layer. It lies under `marks`, in a box with position:relative."""
        if not any(panel.frame for row in self.rows for panel in row):
            return Markup()
        place = f"position:absolute;top:0;left:0;width:100%;{_DEFAULTS}"
        return Markup(f'<div aria-hidden="true" style="{place}">{self._layer("frame")}</div>')

    @property
    def marks(self) -> Markup:
        """HTML for the moving layer."""
        style = f"font:16px/1.4 {_FONT};margin:4px 8px 0"
        caption = f'\n<p style="{style}">{escape(self.caption)}</p>' if self.caption else ""
        return Markup(
            f'<div role="img" style="position:relative;{_DEFAULTS}" '
            f'aria-label="\n{escape(self.alt)}\n">{self._layer("moving")}{caption}</div>'
        )

    @property
    def html(self) -> Markup:
        """Both layers, for a page. Text takes the page's colour."""
        return Markup('<div style="position:relative">{}{}</div>').format(self.frames, self.marks)

    @property
    def svg(self) -> str:
        """A complete SVG file, for a slide."""
        parts, top = [], 0.0
        width = max(sum(panel.width for panel in row) for row in self.rows)
        for row in self.rows:
            left = 0.0
            for panel in row:
                parts.append(
                    f'<g transform="translate({left} {top})">{panel.frame}{panel.moving}</g>'
                )
                left += panel.width
            top += max(panel.height for panel in row)
        for sentence in textwrap.wrap(self.caption, int(width / 8)):
            parts.append(text(8, top + 16, sentence, size=16, anchor="start"))
            top += 24
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="cm-still" width="{width:g}" '
            f'height="{top:g}" viewBox="0 0 {width:g} {top:g}" style="{_DEFAULTS}">{_THEME}'
            f'<rect class="cm-paper" width="100%" height="100%"/>{"".join(parts)}</svg>'
        )

    @property
    def still(self) -> Markup:
        """An <img>, because a notebook that is not yet trusted drops inline SVG."""
        image = Markup('<img alt="{}" src="data:image/svg+xml;base64,{}" style="max-width:100%">')
        return image.format(self.alt, b64encode(self.svg.encode()).decode())

    def _repr_html_(self) -> str:
        return str(self.still)

    def __repr__(self) -> str:
        return self.alt


def single(
    width: float, height: float, marks: list[str], alt: str,
    frame: str = "", backdrop: Sequence[str] = (),
) -> Picture:  # fmt: skip
    # A mark a line, so that the web edition can store each once across all slider positions.
    return Picture(((Panel(width, height, "\n".join(marks), alt, frame, "\n".join(backdrop)),),))


def marked(picture: Picture, mark: str, alt: str) -> Picture:
    """One more mark, with all of a one-panel picture as its backdrop."""
    ((p,),) = picture.rows
    return single(p.width, p.height, [mark], f"{p.alt} {alt}", p.frame, [p.moving])


def settled(picture: Picture) -> Picture:
    """For when only the threshold moves: backdrops join the frames, and so are sent once."""
    rows = tuple(
        tuple(p._replace(frame=p.frame + p.backdrop, backdrop="") for p in row)
        for row in picture.rows
    )
    return Picture(rows, picture.caption)


def _caption(pictures: tuple[Picture, ...], caption: str) -> str:
    return " ".join(filter(None, [*(picture.caption for picture in pictures), caption]))


def beside(*pictures: Picture, caption: str = "") -> Picture:
    row = tuple(panel for picture in pictures for row in picture.rows for panel in row)
    return Picture((row,), _caption(pictures, caption))


def above(*pictures: Picture, caption: str = "") -> Picture:
    rows = tuple(row for picture in pictures for row in picture.rows)
    return Picture(rows, _caption(pictures, caption))
