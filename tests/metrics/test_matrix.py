import copy
import dataclasses
import pickle

import pytest

from cmlib import ConfusionMatrix, MulticlassMatrix, Rate, Scores

AIRPORT = ConfusionMatrix(tp=3, fn=1, fp=2, tn=19, positive="smuggler", negative="innocent")


def test_a_rate_keeps_its_counts_and_acts_as_a_float():
    rate = Rate(6, 10)
    assert str(rate) == f"{rate}" == "6/10 = 60.0%"
    assert f"{rate:.2f}" == "0.60" and rate == 0.6 and rate * 10 == 6
    assert repr(pickle.loads(pickle.dumps(rate))) == repr(copy.deepcopy(rate)) == "6/10 = 60.0%"


def test_nearly_none_and_nearly_all_do_not_read_as_exact():
    assert str(Rate(1, 100_000)) == "1/100000 = 0.001%"
    assert str(Rate(99_999, 100_000)) == "99999/100000 = 99.999%"


def test_a_matrix_is_immutable_and_keyword_only():
    with pytest.raises(dataclasses.FrozenInstanceError):
        AIRPORT.tp = 4
    with pytest.raises(TypeError):
        ConfusionMatrix(3, 1, 2, 19)


def test_a_matrix_is_text_in_a_terminal_and_a_picture_in_a_notebook():
    assert str(AIRPORT).splitlines() == [
        "                 predicted smuggler  predicted innocent",
        "actual smuggler                TP 3                FN 1",
        "actual innocent                FP 2               TN 19",
    ]
    assert "actual smuggler, predicted innocent: FN 1" in AIRPORT._repr_html_()


def test_flipping_carries_the_class_names():
    flipped = AIRPORT.flipped()
    assert (flipped.positive, flipped.tp, flipped.fn) == ("innocent", 19, 2)


def test_every_metric_of_an_empty_matrix_says_why_it_is_undefined():
    empty = ConfusionMatrix(tp=0, fn=0, fp=0, tn=0)
    for value in (empty.accuracy, empty.f1, empty.mcc, empty.fbeta(2), *empty.recall.interval()):
        assert value != value and str(value) == f"undefined ({value.reason})" and value.reason


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: AIRPORT.metric("precison"), "no metric 'precison'"),
        (lambda: AIRPORT.fbeta(0), "above 0"),
        (lambda: AIRPORT.payoff(tp=[1, 2]), "Scores.payoff"),
        (lambda: Scores([1, 0], [1, 0]).at(float("nan")), "must be a number"),
        (lambda: Scores([1, 0], [1, 0]).payoff(0.5, tp=[1, 2, 3]), "lengths differ"),
        (lambda: Scores([1, 0], [1, 0]).best_threshold(tp=1, cap=-1), "cap"),
        (lambda: Scores([1, 0], [float("inf"), 0]), "infinite in row 0"),
        (lambda: MulticlassMatrix.from_labels(range(3000), range(3000)), "limit is 2,000"),
        (lambda: MulticlassMatrix.from_labels([1, 2], [1, 2]).one_vs_rest(3), "not among"),
        (lambda: MulticlassMatrix.from_labels([1, 2], [1, 2]).average("f1", "mean"), "'macro'"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
