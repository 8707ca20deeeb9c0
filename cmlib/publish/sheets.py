"""The cheat sheet, the answer key and the paper worksheet."""

from itertools import groupby

from cmlib import draw
from cmlib.bundled import title
from cmlib.draw.cast import words
from cmlib.metrics import Scores
from cmlib.metrics.definitions import RATES
from cmlib.pages import render
from cmlib.quiz.questions import bank, catalogue, prose
from cmlib.tables.datasets import load


def sheets() -> dict[str, str]:
    """Each page, by its place in the published folder."""
    travellers = load("airport")
    flight = Scores(travellers.actual, travellers.score, positive="smuggler")
    m = flight.at(0.5)
    lessons = {title(k): list(v) for k, v in groupby(bank().values(), lambda q: q.lesson)}
    return {
        "web/cheat-sheet.html": render(
            "cheat-sheet.html", m=m, s=flight, rates=RATES, story=words(m), draw=draw
        ),
        "instructor/worksheet.html": render("worksheet.html", travellers=travellers, draw=draw),
        "instructor/answer-key.html": render(
            "answer-key.html", lessons=lessons, m=m, draw=draw, prose=prose,
            beliefs=catalogue("misconceptions"),
        ),
    }  # fmt: skip
