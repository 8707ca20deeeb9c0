"""Every control of every figure goes to its ends, in every combination."""

import itertools
import re
from xml.etree import ElementTree

import pytest
from markupsafe import escape

from cmlib.widgets.explorer import stops
from tests.lessons.running import PATHS, run

# For each figure: what it must say with every control at its lowest, and at its highest.
ENDS = {
    "first_in_line": ("smugglers searched: 0; innocent travellers searched: 0",
                      "smugglers searched: 4; innocent travellers searched: 21"),
    "my_model": ("caught: 0. Innocents searched: 0", "caught: 4. Innocents searched: 9"),
    "four_piles": ("0 travellers: smugglers waved through: 0", "47 travellers"),
    "spotlight": ("22/25 = 88.0%", "FN counted, out of TP FN"),
    "two_means": ("plain mean 0.010; F1 0.010", "plain mean 1.000; F1 1.000"),
    "sort_the_basket": ("precision undefined", "specificity 0/7 = 0.0%; precision 3/10"),
    "layout": ("actual in rows; actual rotten, predicted rotten: TP 2",
               "predicted in rows; actual good, predicted good: TN 5"),
    "both_ways": ("precision undefined (no cases predicted positive); NPV 7/10", "F1 0.462"),
    "look_alikes": ("accuracy 7/10", "accuracy 3/10"),
    "rarer": ("precision 7500/8452", "precision 15/1918"),
    "contest": ("Search nobody: accuracy 10000/20000", "Search nobody: accuracy 19980/20000"),
    "checkpoint 06": ("precision 4/25", "precision undefined"),
    "trade": ("recall is 4/4 = 100.0%, precision 4/25", "TPR is 0/4 = 0.0%, FPR 0/21"),
    "screening": ("specificity 0/357", "specificity 357/357"),
    "walk": ("rate 0/21 = 0.0%, recall 0/4", "rate 21/21 = 100.0%, recall 4/4"),
    "campaign": ("precision 1170/10000", "recall 0/1170"),
    "invented": ("AUC 0.500", "AUC 1.000. No skill is the diagonal"),
    "tariff": ("log loss: 4.605; Brier: 0.98", "log loss: 0; Brier: 0"),
    "boast": ("(higher is better) 0.798", "(higher is better) 0.798"),
    "checkpoint 09": ("Payoff at 0: $6,040", "Payoff at 1: $0"),
    "prices": ("Break-even: 0.50", "Break-even: 0.50"),
    "twenty_airports": ("reports 30% to 95%", "reports 73% to 77%"),
    "grow": ("At 1, training rows: 0.603", "At 25, training rows: 1;"),
    "fold": ("recall 137/151", "recall 122/123"),
    "models_needed": ("one-vs-rest: 3; one-vs-one: 3", "one-vs-rest: 30; one-vs-one: 435"),
    "two_thresholds": ("false positive rate 4802/4802", "Scores cut at 0.5"),
    "same_errors": ("precision 80/80", "precision 2400/3800"),
    "my_dashboard": ("recall 585/585", "recall 0/585"),
}  # fmt: skip


def show(figure, positions):
    for control, position in zip(figure.controls.values(), positions, strict=True):
        control.value = stops(control)[position][1]
    assert figure.error is None
    assert escape(figure.picture.alt) in figure.marks.value
    assert not re.search(r"\bnan\b", figure.picture.svg + figure.picture.alt)
    ElementTree.fromstring(figure.picture.svg)
    return figure.picture.alt


@pytest.mark.parametrize("number", PATHS)
def test_every_control_at_its_ends(number):
    assert run(number).figures
    for figure in run(number).figures:
        name, count = figure.view.__name__, len(figure.controls)
        seen = {ends: show(figure, ends) for ends in itertools.product([0, -1], repeat=count)}
        lowest, highest = ENDS.get(name) or ENDS[f"{name} {number}"]
        assert lowest in seen[(0,) * count] and highest in seen[(-1,) * count], name
        for i, control in enumerate(figure.controls.values()):
            moved = (seen[ends] != seen[(*ends[:i], 0, *ends[i + 1 :])] for ends in seen)
            assert any(moved), f"{control.description} changes nothing"
            for position in range(len(stops(control))):
                show(figure, [position if j == i else 0 for j in range(count)])
