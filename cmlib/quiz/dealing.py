"""Endless practice: a fresh matrix in a fresh story, leaning toward the rates got wrong."""

import random
from collections.abc import Iterable

from cmlib import draw
from cmlib.metrics import ConfusionMatrix
from cmlib.metrics.definitions import RATES
from cmlib.quiz.questions import Question, catalogue
from cmlib.quiz.record import Event


def weights(events: Iterable[Event]) -> dict[str, int]:
    """One for each rate, and four more for each miss among its last three first attempts."""
    first: dict[str, Event] = {}
    for event in events:
        if event.event == "answer":
            first.setdefault(event.question, event)
    return {
        rate: 1
        + 4 * [event.right for event in first.values() if event.rate == rate][-3:].count(False)
        for rate in catalogue("practice")["rates"]
    }


def deal(events: Iterable[Event], seed: int) -> tuple[Question, draw.Picture]:
    rng, odds = random.Random(seed), weights(events)
    name = rng.choices(list(odds), list(odds.values()))[0]
    story, rate = rng.choice(catalogue("practice")["stories"]), RATES[name]
    while True:  # until no two rates coincide, so that a wrong answer shows its cause
        tp, fn, fp, tn = rng.sample(range(2, 90), 4)
        m = ConfusionMatrix(
            tp=tp, fn=fn, fp=fp, tn=tn, positive=story["positive"], negative=story["negative"]
        )
        if len({round(m.metric(other), 2) for other in RATES}) == len(RATES):
            break
    spelling = rng.choice([rate.title, *(alias for alias in rate.aliases if alias.islower())])
    question = Question(
        name=f"practice-{seed}", lesson="", matrix=repr(m), rate=name,
        prompt=f"{story['situation']} The positive class is **{m.positive}**. "
        f"What is the **{spelling}**?",
        hints=(f"It means: {rate.meaning()}.", f"Read the axis labels, then find {rate.formula}."),
        solution=f"TP is {tp}, FN {fn}, FP {fp} and TN {tn}, so {rate.formula} = {m.metric(name)}.",
    )  # fmt: skip
    rows, first = rng.choice(["actual", "predicted"]), rng.random() < 0.5
    return question, draw.matrix(m, rows=rows, positive_first=first, names=False)
