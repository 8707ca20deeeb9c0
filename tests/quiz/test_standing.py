from collections import Counter

from cmlib.quiz.dealing import deal
from cmlib.quiz.judging import foreseen, judge
from cmlib.quiz.questions import bank
from cmlib.quiz.record import Event
from cmlib.quiz.standing import Standing

BANK = bank()


def placed(*missed):
    return [
        Event(q.name, "answer", right=q.covers[:2] not in missed)
        for q in BANK.values()
        if q.quiz == "placement"
    ]


def test_placement_routes_to_the_first_idea_missed():
    assert Standing([], BANK).next_lesson == "00_start_here"
    assert Standing(placed("05", "09"), BANK).next_lesson == "05_imbalance"
    assert Standing(placed(), BANK).next_lesson == "13_your_own_model"


def test_an_unfinished_placement_routes_nobody():
    assert Standing(placed()[:-1], BANK).next_lesson == "00_start_here"


def test_finishing_a_lesson_moves_on():
    done = [Event(q.name, "answer", right=not q.predict) for q in BANK.values() if "05" in q.lesson]
    assert Standing(placed("05") + done, BANK).next_lesson == "06_thresholds"


def test_first_try_means_no_help_and_no_wrong_answer_before():
    standing = Standing(
        [
            Event("how-often-right", "answer", right=True),
            Event("smugglers-missed", "hint", "1"),
            Event("smugglers-missed", "answer", right=True),
            Event("innocents-searched", "answer", misconception="fpr-is-share-of-alarms"),
            Event("since-removed", "answer", right=True),
        ],
        BANK,
    )
    assert str(standing.first_try) == "1/3 = 33.3%"
    assert [q.name for q in standing.stuck] == ["innocents-searched"]
    assert standing.misconceptions == {"fpr-is-share-of-alarms"}


def test_the_exit_quiz_asks_the_same_ideas_with_other_numbers():
    placement, exit_ = ([q for q in BANK.values() if q.quiz == x] for x in ("placement", "exit"))
    assert (
        [q.covers for q in placement]
        == [q.covers for q in exit_]
        == Standing([], BANK).lessons[1:-1]
    )
    assert all(a.right_answer != b.right_answer for a, b in zip(placement, exit_, strict=True))


def test_practice_deals_fresh_matrices_whose_slips_can_be_told_apart():
    dealt = [deal([], seed) for seed in range(100)]
    assert len({picture.alt for _, picture in dealt}) == 100
    assert {picture.alt.split()[2] for _, picture in dealt} == {"actual", "predicted"}
    for question, picture in dealt:
        assert "TP" not in picture.alt and judge(question, f"{question.right_answer:.3f}")
        assert not any(judge(question, value) for value, _ in foreseen(question))


def test_practice_leans_toward_misses_until_they_are_mended():
    def share_of_npv(events):
        return Counter(deal(events, seed)[0].rate for seed in range(300))["npv"] / 300

    misses = [Event(f"a{i}", "answer", rate="npv") for i in range(2)]
    mended = [Event(f"b{i}", "answer", right=True, rate="npv") for i in range(3)]
    assert share_of_npv(misses) > 0.5 and share_of_npv(misses + mended) == share_of_npv([]) < 0.25
