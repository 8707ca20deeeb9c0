"""What a check says."""

from dataclasses import dataclass

from markupsafe import Markup

from cmlib.draw.shapes import ACCENT, OUTCOME, SERIES
from cmlib.quiz.questions import prose

NOT_TRIED, NOT_YET, RIGHT = "not tried", "not yet", "right"
_LOOKS = {
    NOT_TRIED: ("○ Not tried.", OUTCOME["tn"]),
    NOT_YET: ("↻ Not yet.", SERIES[1][0]),
    RIGHT: ("✓ Right.", ACCENT),
}


def note(lead: str, markdown: str, colour: str = OUTCOME["tn"]) -> Markup:
    # Inline styles survive in an untrusted notebook; the class keeps "$10" from becoming maths.
    return Markup(
        '<div class="cm-note mathjax_ignore" style="border-left:4px solid {};padding:2px 12px;'
        'margin:8px 0;font-size:15px;line-height:1.5"><strong>{}</strong> {}</div>'
    ).format(colour, lead, prose(markdown))


@dataclass(frozen=True, repr=False)
class Verdict:
    status: str
    message: str = ""  # Markdown
    misconception: str = ""
    lead: str = ""  # in place of the status's usual opening words

    def __bool__(self) -> bool:
        return self.status == RIGHT

    @property
    def html(self) -> Markup:
        lead, colour = _LOOKS[self.status]
        calm = self.lead and not self
        return note(self.lead or lead, self.message, OUTCOME["tn"] if calm else colour)

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return f"{self.status}: {self.message}" if self.message else self.status
