import re
from collections import Counter

import pytest

from cmlib.quiz.judging import judge
from cmlib.quiz.questions import bank, catalogue
from cmlib.quiz.verdict import Verdict
from cmlib.widgets.card import Card
from tests.lessons.running import PATHS, run

BANK = bank()
CHOICES = [q for q in BANK.values() if q.choices]


@pytest.mark.parametrize("number", PATHS)
def test_untouched_every_check_is_not_tried_and_solved_every_check_passes(number):
    cards = run(number).of(Card)
    asked = [card.question for card in cards]
    assert asked == [q for q in BANK.values() if q.lesson == PATHS[number].stem and not q.quiz]
    assert all(card.verdict is None for card in cards)
    tasks = sum(q.kind == "code" for q in asked)
    assert tasks >= 1
    assert [v.status for v in run(number).of(Verdict)] == ["not tried"] * tasks
    assert [v.status for v in run(number, with_solutions=True).of(Verdict)] == ["right"] * tasks


@pytest.mark.parametrize("name", BANK)
def test_the_key_is_right_and_each_wrong_answer_gets_its_own_feedback(name):
    q = BANK[name]
    assert judge(q, q.right_answer).status == "right"
    wrongs = [option for option in (*q.choices, *q.wrong) if not option.right]
    assert len({option.says for option in wrongs}) == len(wrongs) and (wrongs or q.rate)
    assert q.hints or q.predict or q.quiz
    for option in wrongs:
        verdict = judge(q, option.answer if q.choices else q.compute(option.answer))
        assert verdict.status == "not yet" and verdict.misconception == option.misconception
        assert option.says and verdict.message.endswith(option.says)


@pytest.mark.parametrize("name", [q.name for q in BANK.values() if q.kind == "number"])
def test_a_worked_solution_reaches_the_key(name):
    q = BANK[name]
    assert any(judge(q, number) for number in re.findall(r"\d+(?:\.\d+)?%?", q.solution))


def test_neither_place_nor_length_gives_the_right_choice_away():
    places, longest = Counter(), 0
    for q in CHOICES:
        (place,) = (i for i, option in enumerate(q.choices) if option.right)
        places[place] += 1
        longest += all(len(q.right_answer) > len(o.answer) for o in q.choices if not o.right)
    assert max(places.values()) < 0.45 * len(CHOICES) and longest < 0.1 * len(CHOICES)


def test_every_misconception_is_drawn_out_in_a_lesson():
    beliefs = catalogue("misconceptions")
    named = {(o.misconception, q.quiz) for q in BANK.values() for o in (*q.choices, *q.wrong)}
    assert {name for name, _ in named} - {""} == set(beliefs)
    assert all((name, "") in named for name in beliefs)
    assert {belief["lesson"] for belief in beliefs.values()} <= {p.stem for p in PATHS.values()}


@pytest.mark.parametrize("number", list(PATHS)[2:])
def test_a_lesson_opens_by_recalling_an_earlier_one(number):
    first = run(number).of(Card)[0].question
    assert re.match(r"A warm-up from lesson (\d\d)", first.prompt)[1] < number
