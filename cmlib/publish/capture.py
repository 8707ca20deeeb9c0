"""Runs inside a lesson's kernel, and gives each figure and card a form that needs no Python."""

import itertools
import math
from collections.abc import Callable
from typing import Any

from cmlib import draw
from cmlib.bundled import title
from cmlib.metrics import ConfusionMatrix, MulticlassMatrix
from cmlib.pages import render
from cmlib.quiz import judging
from cmlib.quiz.questions import Question, bank, prose
from cmlib.quiz.verdict import note
from cmlib.widgets.card import Card, asked
from cmlib.widgets.explorer import Explorer, stops
from cmlib.widgets.study import Quiz

WEB = "text/x-cmlib-web"
MOST_STATES = 1_500  # for one figure, which keeps a page under about 3 MB
_DECIMALS = 8  # web.js rounds anything longer to this


def install(shell: Any) -> None:
    forms: dict[type, Callable[[Any], str]] = {
        draw.Picture: _picture,
        ConfusionMatrix: lambda m: _picture(draw.matrix(m)),
        MulticlassMatrix: lambda m: _picture(draw.matrix(m)),
        Explorer: _figure,
        Card: lambda card: _card(card.question),
        Quiz: _quiz,
    }

    def bundle(shown: Any) -> dict[str, Any]:
        return getattr(shown, "_repr_mimebundle_", dict)() | {WEB: forms[type(shown)](shown)}

    for kind in forms:
        shell.display_formatter.mimebundle_formatter.for_type(kind, bundle)


def _picture(picture: draw.Picture) -> str:
    return f'<div class="stage" tabindex="0">{picture.html}</div>'


def _thinned(explorer: Explorer) -> dict[str, list[tuple[str, Any]]]:
    """Coarser steps where controls multiply. The ends, the start and its neighbours stay."""
    every = {name: stops(control) for name, control in explorer.controls.items()}
    kept, strides = dict(every), dict.fromkeys(every, 1)
    while math.prod(map(len, kept.values())) > MOST_STATES:
        name = max(kept, key=lambda name: len(kept[name]))
        if (stride := strides[name] + 1) > len(every[name]):
            raise ValueError("This figure has too many controls to compute in advance.")
        start = [value for _, value in every[name]].index(explorer.settings[name])
        always = {start - 1, start, start + 1, len(every[name]) - 1}
        kept[name] = [stop for i, stop in enumerate(every[name]) if i % stride == 0 or i in always]
        strides[name] = stride
    return kept


def _figure(explorer: Explorer) -> str:
    kept, lines, states = _thinned(explorer), dict[str, int](), []
    for combination in itertools.product(*kept.values()):
        picture = explorer.draw(
            {name: value for name, (_, value) in zip(kept, combination, strict=True)}
        )
        # Frames and most marks recur from one position to the next, so each is stored once.
        states.append(
            [lines.setdefault(line, len(lines)) for line in str(picture.html).split("\n")]
        )
    controls = [
        {
            "name": control.description,
            "slider": hasattr(control, "readout"),
            "labels": [label for label, _ in kept[name]],
            "start": [value for _, value in kept[name]].index(explorer.settings[name]),
        }
        for name, control in explorer.controls.items()
    ]
    data = {"lines": list(lines), "states": states, "labels": [c["labels"] for c in controls]}
    return render("figure.html", controls=controls, data=data, picture=explorer.picture)


def replies(question: Question) -> dict[str, Any]:
    """The judge's verdict on every answer worth foreseeing. The page only looks them up."""
    verdicts = {
        str(v.html): i
        for i, v in enumerate([judging.UNREADABLE, judging.UNFORESEEN, judging.NO_SHARE])
    }

    def reply(answer: Any) -> int:
        return verdicts.setdefault(str(judging.judge(question, answer).html), len(verdicts))

    if question.choices:
        table: dict[str, Any] = {"blank": reply(None)}
        table["choices"] = [reply(option.answer) for option in question.choices]
    else:
        key = question.right_answer
        values = [float(key), *(float(value) for value, _ in judging.foreseen(question))]
        rounded = {
            f"{rounding(value * 10**places) / 10**places:.{places}f}"
            for value in values
            for places in range(_DECIMALS + 1)
            for rounding in (math.floor, math.ceil, round)
        }
        table = {
            "exact": [(value, reply(value)) for value in values],
            "rounded": {text: reply(text) for text in sorted(rounded)},
            "large": judging.is_large(key),
            "share": judging.is_share(key),
        }
    return table | {"verdicts": list(verdicts)}


def _card(question: Question, label: str = "") -> str:
    data = None if question.kind == "code" else replies(question)
    return render("card.html", q=question, asked=asked(question, label), data=data, prose=prose)


def _quiz(quiz: Quiz) -> str:
    cards = (
        _card(q) + str(note("", f"Missed it? That is lesson [{title(q.covers)}]({q.covers}.html)."))
        for q in bank().values()
        if q.quiz == quiz.name
    )
    return f"<details><summary>{quiz.text}</summary>{''.join(cards)}</details>"
