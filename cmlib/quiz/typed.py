"""Numbers as people type them. The text is matched against patterns and never evaluated."""

import math
import re
from typing import NamedTuple

_NUMBER = r"[-+]?(?:\d[\d,]*\.?\d*|[.,]\d+)"
_TYPED = re.compile(rf"({_NUMBER})(?:(%|percent)|(?:/|outof|of|in)({_NUMBER}))?", re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_LONGEST = 60


class Typed(NamedTuple):
    value: float
    place: float  # what one unit in the last typed digit is worth; 0 for an exact fraction

    def matches(self, exact: float) -> bool:
        """Equal; or rounded to two significant digits or more; or, with three, a last digit out."""
        if math.isclose(self.value, exact, rel_tol=1e-9):
            return True
        if isinstance(exact, int) or not exact or not self.place or not math.isfinite(exact):
            return False
        digits = math.floor(math.log10(abs(exact))) - round(math.log10(self.place)) + 1
        close = abs(self.value - exact) < 0.999 * self.place  # cut off, or from rounded working
        rounded = abs(self.value - exact) <= self.place / 2 + 1e-9 * abs(exact)
        return (digits >= 2 and rounded) or (digits >= 3 and close)


def read(text: str, large: bool = False) -> Typed | None:
    """Read 2/21, 0.095, 0,095 or 9.5%. "1,250" is in the thousands if the answer is `large`."""
    match = _TYPED.fullmatch(re.sub(r"[\s$€£]", "", text.lower().replace("−", "-")))
    if not match or len(text) > _LONGEST:
        return None
    top, percent, bottom = match.groups()
    try:
        if bottom:
            return Typed(float(_plain(top, True)) / float(_plain(bottom, True)), 0)
        digits, scale = _plain(top, large and not percent), 100 if percent else 1
        return Typed(float(digits) / scale, 10.0 ** -len(digits.partition(".")[2]) / scale)
    except (ValueError, ZeroDivisionError):
        return None


def _plain(number: str, large: bool) -> str:
    return number.replace(",", "" if large and _THOUSANDS.fullmatch(number) else ".")
