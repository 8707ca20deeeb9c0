"""Judge an answer, and name the mistake behind a wrong one."""

import math
from functools import partial
from numbers import Real
from typing import Any

from cmlib.draw.cast import words
from cmlib.metrics.definitions import RATES
from cmlib.quiz import typed
from cmlib.quiz.questions import Option, Question
from cmlib.quiz.tasks import judge_function
from cmlib.quiz.verdict import NOT_TRIED, NOT_YET, RIGHT, Verdict

_unmarked = partial(Verdict, NOT_TRIED, lead="○ Not marked.")  # and so costs no attempt
UNREADABLE = _unmarked("Type one number, such as `7`, `5/8`, `0.625` or `62.5%`.")
UNFORESEEN = Verdict(NOT_YET, "That is not it, and we cannot tell which step slipped. Try a hint.")
NO_SHARE = _unmarked("A share lies between 0 and 1. For a percentage, add the % sign.")


def judge(question: Question, answer: Any) -> Verdict:
    if question.kind == "code":
        return judge_function(question, answer)
    if answer is ... or answer is None or not str(answer).strip():
        return Verdict(NOT_TRIED, "Choose an answer.") if question.choices else UNREADABLE
    return (_judge_choice if question.choices else _judge_number)(question, answer)


def _judge_choice(question: Question, answer: Any) -> Verdict:
    for option in question.choices:
        if option.answer.casefold() == str(answer).strip().casefold():
            status, says = RIGHT if option.right else NOT_YET, option.says or question.solution
            lead = "Good prediction." if option.right else "Noted."
            return Verdict(status, says, option.misconception, lead if question.predict else "")
    return Verdict(NOT_TRIED, "Choose one of the answers on the card.")


def foreseen(question: Question) -> list[tuple[float, Option]]:
    """Each wrong number that has a known cause: the author's first, then other rates."""
    listed = [(question.compute(option.answer), option) for option in question.wrong]
    if not question.rate:
        return listed
    m, asked = question.compute(question.matrix), RATES[question.rate]
    story, key, mix_ups = words(m), question.right_answer, []
    for name, rate in RATES.items():
        value = m.metric(name)
        if name == question.rate or value.reason:
            continue
        says = f"{value.numerator}/{value.denominator} is another rate: {rate.meaning(story)}. "
        if rate.below == asked.below:
            says += "You have the right group below the line, but counted the wrong part of it."
        else:
            says += f"This question starts from all the {asked.population(story)}."
        cause = "wrong-part" if rate.below == asked.below else "wrong-population"
        mix_ups.append((value, Option(name, says, misconception=cause)))
    if key.numerator:
        says = "That is upside down: the whole group goes below the line."
        mix_ups.append((key.denominator / key.numerator, Option("upside down", says)))
    if key.denominator != m.total:
        says = (
            f"You divided by all {m.total:,} {story.cases}. "
            f"This question starts from all the {asked.population(story)}."
        )
        mix_ups.append((key.numerator / m.total, Option("of all", says, False, "wrong-population")))
    named = [value for value, _ in listed]
    return listed + [(value, option) for value, option in mix_ups if value not in named]


def _judge_number(question: Question, answer: Any) -> Verdict:
    key = question.right_answer
    if computed := isinstance(answer, Real):
        answer = f"{float(answer):.12f}".rstrip("0") if math.isfinite(answer) else ""
    if (number := typed.read(str(answer), is_large(key))) is None:
        return UNREADABLE
    if number.matches(key):
        return Verdict(RIGHT, question.solution)

    def within(places: float) -> bool:
        near = abs(number.value - key) < places * number.place
        return near and number.value not in (0, 1) and not isinstance(key, int)

    causes = [option for value, option in foreseen(question) if number.matches(value)]
    if causes and within(0.56) and not computed:  # it may also be right, rounded once or twice
        return _unmarked(
            "That may be right, but rounded too roughly to tell. If so, give more digits, or a "
            f"fraction. If not, here is the likely slip. {causes[0].says}"
        )
    if len(causes) == 1:
        return Verdict(NOT_YET, causes[0].says, causes[0].misconception)
    if causes:  # two mistakes give this number, so name neither as the cause
        either = "".join(f"\n- {option.says}" for option in causes)
        return Verdict(NOT_YET, f"More than one slip gives that number. Which was yours?\n{either}")
    if within(0.999):
        return _unmarked("That is rounded too roughly to tell. Give more digits, or a fraction.")
    if is_share(key) and number.place and number.value > 1:
        return NO_SHARE
    return UNFORESEEN


def is_large(key: float) -> bool:
    return bool(abs(key) >= 10)


def is_share(key: float) -> bool:
    return not isinstance(key, int) and bool(0 <= key <= 1)
