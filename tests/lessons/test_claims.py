"""A false sentence in a lesson is our worst bug."""

import re

import pytest

from cmlib import Rate
from cmlib.quiz.judging import foreseen
from cmlib.quiz.questions import bank
from tests.lessons import claims
from tests.lessons.running import PATHS, notebook, run

pytestmark = pytest.mark.parametrize("number", PATHS)
DOLLAR = r"<span>\$</span>"
_NO_CLAIM = re.compile(
    r"\[.*?\]\(.*?\)|[Ll]essons? \d\d( to \d\d)?|^#+ \d+|^(\*\*)?\d\. |(?<![.,])\b[012]\b(?![.,]?\d|%)",
    re.MULTILINE,
)


def numbers(text):
    return set(re.findall(r"(?<![\w.])\d+(?:[.,]\d+)*%?", _NO_CLAIM.sub(" ", text)))


def prose(number):
    cells = notebook(number).cells
    return "\n".join(c.source for c in cells if c.cell_type == "markdown").replace(DOLLAR, "$")


def questions(number):
    return [q for q in bank().values() if q.lesson == PATHS[number].stem]


def premises(q):
    return "\n".join([q.prompt, *(option.answer for option in q.choices), *q.cases])


def replies(q):
    return "\n".join([q.solution, *q.hints, *(option.says for option in (*q.choices, *q.wrong))])


def everything(number):
    return "\n".join([prose(number), *(premises(q) + "\n" + replies(q) for q in questions(number))])


def computed(q):
    """The key and the foreseen wrong answers, at each rounding."""
    values = [q.right_answer, *(value for value, _ in foreseen(q))] if q.kind == "number" else []
    forms = [format(value, form) for value in values for form in (".0%", ".1%", "g", ".3f")]
    return " ".join(forms + [str(value) for value in values if isinstance(value, Rate)])


def test_every_number_is_worked_out_or_given(number):
    phrases, text = list(getattr(claims, f"lesson_{number}")(run(number))), everything(number)
    assert [x for x in phrases if x not in text and not isinstance(x, claims.Given)] == []
    known = numbers(" ; ".join(phrases))
    loose = {"prose": numbers(prose(number)) - known}
    for q in questions(number):
        loose[q.name] = numbers(replies(q)) - known - numbers(f"{premises(q)} {computed(q)}")
    assert {place: found for place, found in loose.items() if found} == {}


def test_every_fraction_equals_what_it_says(number):
    for top, bottom, value, percent in re.findall(
        r"(\d+)/(\d+) = (\d+(?:\.\d+)?)(%?)", everything(number)
    ):
        exact = int(top) / int(bottom) * (100 if percent else 1)
        assert f"{exact:.{len(value.partition('.')[2])}f}" == value, f"{top}/{bottom}"
