"""Every number in each lesson's prose, worked out again from the lesson's own variables.

Each function yields phrases that must stand in the lesson or its questions, and asserts what the
prose claims in words. `Given` marks numbers that are chosen, not found. test_claims.py fails on
any number that is in the prose and not here.
"""

import contextlib
import itertools
import math
import re
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import binom
from sklearn import metrics as sk

from cmlib import ConfusionMatrix, Rate, Scores
from cmlib.quiz.questions import bank, find
from tests.lessons.running import notebook


class Given(str):
    pass


def over(rate):
    return f"{rate.numerator}/{rate.denominator}"


def near(value, step):
    return round(value / step) * step


def lesson_00(n):
    smugglers = n.travellers.traveller[n.travellers.actual == "smuggler"]
    assert len(smugglers) == 4 and smugglers.max() > 20
    assert sum(q.quiz == "exit" for q in bank().values()) == 12
    yield f"`5/8`, `{5 / 8}`, `0,625` and `{5 / 8:.1%}`"
    yield f"right {Rate(970, 1000).numerator}/1000"
    yield f"higher in {round(4 * find('placement-auc').right_answer)} of the 4 pairs"
    yield f"higher in {round(6 * find('exit-auc').right_answer)} of the 6 pairs"
    yield Given("minutes: 20 to 30; 460/500; 10/40; 20/100")


def lesson_01(n):
    t, m, evening = n.travellers, n.checkpoint, find("count-from-the-margins").compute("evening")
    yield f"with {len(t)} travellers"
    yield f"{m.tp + m.fn} smugglers, {m.fp + m.tn} innocent travellers, {m.tp + m.fp} searched, {m.fn + m.tn} waved"
    assert not any(t[clue][n.smuggler].all() for clue in ("paid_cash", "one_way", "odd_xray"))
    both = t.one_way | t.odd_xray
    assert both[n.smuggler].all()
    yield f"price of searching {(both & ~n.smuggler).sum()} innocent"
    (first, second), (missed,) = (
        t.traveller[x] for x in (n.searched & ~n.smuggler, n.smuggler & ~n.searched)
    )
    yield f"Travellers {first} and {second} were searched for nothing, and traveller {missed} got away"
    yield f"FN is 7 − 5 = {evening.fn} and FP is 9 − 5 = {evening.fp}"


def lesson_02(n):
    m = n.checkpoint
    for name in ("accuracy", "precision", "recall", "fnr", "specificity", "fpr"):
        yield f"| {over(m.metric(name))} |"
    yield f"Only {over(m.fpr)} of innocent travellers set off a false alarm, yet {over(m.fdr)} of"
    assert m.f1 == 6 / 9
    yield "That is 6/9"
    yield f"the {m.fn + m.tn} travellers waved through"
    yield f"misses {100 - 1} smugglers in 100"
    yield Given("the timid model's recall: 0.01")


def lesson_03(n):
    m, printed = n.basket, n.printed
    yield f"P = TP + FN = {m.tp + m.fn} and N = FP + TN = {m.fp + m.tn}"
    everything = ConfusionMatrix(tp=3, fn=0, fp=7, tn=0)
    yield f"a recall of {everything.recall:.0%}"
    yield f"a specificity of {everything.specificity:.0%}"
    assert m.accuracy == printed.accuracy
    yield f"Accuracy is {m.accuracy:.0%} either way"
    yield f"find {printed.recall:.0%} of the rotten apples; with three rotten, it finds {m.recall:.0%}"
    grid = sk.confusion_matrix(n.is_rotten, n.is_binned).tolist()
    assert grid == [[printed.tp, printed.fp], [printed.fn, printed.tn]]
    yield f"`{grid}`"
    yield f"TP + FN is {printed.tp + printed.fn} rotten"
    yield f"Those {n.crate.tn} are good apples that were kept"


def lesson_04(n):
    m, apples = n.basket, n.apples
    assert (m.tp + m.fp, m.tp + m.tn) == (4, 7)
    wasted, bitten = (
        apples.apple[(apples.actual == a) & (apples.predicted != a)] for a in ("good", "rotten")
    )
    yield "Apples {} and {}".format(*wasted)
    yield "Apple {} is your false negative".format(*bitten)
    yield f"your F1 is {m.f1} and your flatmate's is {m.flipped().f1}"
    yield f"falls from {m.accuracy:.0%} to {n.versions['predictions inverted'].accuracy:.0%}"
    yield f"accuracy would be {1 - 0.85:.0%}"
    cancer = ConfusionMatrix.from_labels(
        n.tumours.actual, n.tumours.predicted, positive="malignant"
    )
    assert (n.cancer.target_names[n.cancer.target] == n.tumours.actual).all()
    yield f"describes {cancer.total} breast"
    yield f"The {cancer.specificity:.1%} suggested that the model misses about one cancer in {1 / cancer.fpr:.0f}"
    assert 0.18 < cancer.fnr < 1 / 5


def lesson_05(n):
    m, rare, calls = n.checkpoint, n.month(0.01), n.calls
    yield f"right about {m.accuracy:.0%} of"
    yield f"{over(m.prevalence)} = {m.prevalence:.0%}"
    yield f"catches {over(m.recall)} of smugglers and searches {over(m.fpr)} of"
    yield f"month of {rare.total:,} travellers"
    yield f"from {max(n.levels.values()):.0%} down to {min(n.levels.values()):.1%}"
    yield f"Stop at 1% and count. There are {rare.tp + rare.fn} smugglers, and {rare.tp} are caught"
    yield f"There are {rare.fp + rare.tn:,} innocent travellers, and {rare.fp:,} are searched"
    yield f"precision is {rare.precision}"
    yield f"About {rare.precision:.0%}"
    yield f"{m.precision:.0%} of searches"
    yield f"reports {n.month(0.5).precision:.0%} precision"
    beaten = [name for name, p in n.levels.items() if n.month(p).accuracy < 1 - p]
    yield f"From {beaten[0]} down"
    months = [n.month(p) for p in n.levels.values()]
    (balanced,) = {str(each.balanced_accuracy) for each in months}
    yield f"stays at {balanced} against {n.nobody.balanced_accuracy:.1f}"
    assert all(a.mcc > b.mcc > 0 for a, b in itertools.pairwise(months))
    yield f"searching everybody gets {ConfusionMatrix(tp=4, fn=0, fp=21, tn=0).f1}"
    yield f"TP is 90, FP 10 and FN 0, so F1 is 180/190 = {ConfusionMatrix(tp=90, fn=0, fp=10, tn=0).f1}"
    yield f"on {calls.total:,} others"
    yield f"An accuracy of {calls.accuracy:.1%}"
    yield f"only {calls.prevalence:.1%} of the customers subscribe, so calling nobody gets {1 - calls.prevalence:.1%}"
    yield f"{calls.precision:.1%} subscribe"
    yield f"Recall is {calls.recall} and specificity is {calls.specificity}"
    assert round(calls.fnr * 4) == 3
    assert n.nobody.f1 == 0 and find("always-yes").right_answer > 0.92
    yield Given("100 students")


def lesson_06(n):
    flight, clinic, t = n.flight, n.clinic, n.travellers
    assert ((t.score >= 0.5) == (t.predicted == "smuggler")).all()
    last = t[t.actual == "smuggler"].nsmallest(1, "score").iloc[0]
    yield f"Traveller {last.traveller} scored {last.score}"
    assert flight.at(0.3) == flight.at(0.34) and flight.at(0.3).fp == flight.at(0.5).fp + 2
    yield "from 0.6 to 0.65"
    yield f"from {over(flight.at(0.6).precision)} to {over(flight.at(0.65).precision)}"
    yield f"so specificity is {flight.at(0).specificity:.0%}"
    yield f"recall is a perfect {flight.at(0).recall:.0%}"
    usual = clinic.at(0.5)
    yield f"threshold of 0.5 the model found {usual.recall:.1%}"
    sensitive = max(x / 100 for x in range(101) if clinic.at(x / 100).recall >= 0.95)
    m, all_found = clinic.at(sensitive), clinic.at(clinic.positives[0])
    yield f"The threshold is {sensitive}. It flags {m.fpr} of the benign tumours, up from {usual.fpr:.1%}"
    assert 0.94 < clinic.at(0.2).recall <= clinic.at(0.18).recall < 0.95
    yield "At 0.18, sensitivity is still just under 95%"
    yield f"finds {m.tp - usual.tp} more cancers, for {m.fp - usual.fp} more false alarms"
    yield f"the last {m.fn} would cost about {near(all_found.fp - m.fp, 10)} more,"
    assert ConfusionMatrix(tp=0, fn=300, fp=200, tn=999_500).accuracy > 0.999
    yield "above 99.9%"
    yield Given("thresholds: 0.2, 0.3, 4")


def lesson_07(n):
    flight, customers = n.flight, n.customers
    p, innocents = len(flight.positives), len(flight.negatives)
    yield f"a step up, of 1/{p}. An innocent traveller is a step right, of 1/{innocents}"
    yield f"{p} × {innocents} = {p * innocents} pairs on our flight, {flight.auc * p * innocents:.0f} are"
    stops = [flight.at(score).precision for score in flight.positives[::-1]]
    yield "are {}st, {}nd, {}th and {}th".format(*(stop.denominator for stop in stops))
    yield "mean of {}, {}, {} and {}".format(*map(over, stops))
    yield f"all {len(n.bank):,} customers"
    yield f"AUC, {customers.auc}, and average precision, {customers.average_precision}"
    yield f"baseline of {n.subscribed.mean():.3f}"
    hard = Scores(n.subscribed, n.bank.predicted == "subscriber").auc
    assert math.isclose(hard, customers.at(0.5).balanced_accuracy)
    yield f"gets {hard}, not {customers.auc}"
    precision, recall, _ = sk.precision_recall_curve([1, 0, 1, 0, 0, 1], [6, 5, 4, 3, 2, 1])
    yield f"area underneath as {sk.auc(recall, precision):.3f}"
    common, rare = (n.invented(2, share).rows[0] for share in (0.5, 0.01))
    assert common[1].moving == rare[1].moving and common[2].moving != rare[2].moving
    assert "AUC 1.000" in n.invented(6, 0.5).alt and "precision 0.500" in n.invented(0, 0.5).alt
    yield Given("thresholds and scores: 0.1, 0.3, 0.5, 0.8; 80%; separation 6")


def lesson_08(n):
    customers, naive = n.customers, n.naive
    assert 0.3 < n.subscribed[n.near].mean() < 0.4
    said, seen, cases = customers.calibration()
    assert np.abs(seen - said).argmax() == len(cases) - 1
    yield f"about {100 * (seen - said)[np.abs(said - 0.3) < 0.1].mean():.0f} points low near 0.3"
    yield f"holds only {cases[-1]} customers"
    yield f"the prevalence, {n.subscribed.mean():.3f}"
    yield f"0.2 × 0.2 = {Scores([1], [0.8]).brier:.2f}"
    yield f"−ln 0.8 = {Scores([1], [0.8]).log_loss}"
    assert math.isclose(math.log(0.01), 2 * math.log(0.1))
    yield f"{customers.log_loss} against {naive.log_loss} in log loss, and {customers.brier} against {naive.brier}"
    p = customers.score
    bold = {
        b: Scores(n.subscribed, p**b / (p**b + (1 - p) ** b))
        for b in n.figures[1].controls["boldness"].options
    }
    (auc,) = {str(s.auc) for s in bold.values()}
    yield f"AUC never leaves {auc}"
    yield f"smallest at {min(bold, key=lambda b: bold[b].log_loss)},"
    assert [b for b, s in bold.items() if s.log_loss > naive.log_loss] == [0.2, 2, 3, 4, 5]
    assert bold[5].brier < naive.brier
    yield "from a boldness of 2 upward, and also at 0.2"
    guess = Scores(n.malignant, np.full(len(n.test), n.malignant.mean()))
    yield f"the {guess.log_loss:.2f} and {guess.brier:.2f} that the naive"
    yield Given("examples: 80%, 0.2, 0.3, 0.7, 0.9, 0.1, 0.01, 0.5, boldness 5; 80 negatives, 30%")


def lesson_09(n):
    s, money, flight = n.s, n.money, n.flight
    half, everybody = flight.at(0.5), flight.at(0)
    yield f"{half.tp} × $100 − {half.fp} × $10 = ${half.payoff(tp=100, fp=-10)}"
    yield f"{everybody.tp} × $100 − {everybody.fp} × $10 = ${everybody.payoff(tp=100, fp=-10)}"
    yield f"season of {len(n.season):,}"
    best = money.best_threshold()
    yield f"near {best:.2f}, where the season makes about ${near(money.at(best), 1000):,}"
    yield f"The default of 0.5 makes ${money.at(0.5):,}"
    yield f"precision is only {s.at(best).precision:.0%}"
    assert s.at(best).accuracy < s.at(0.5).accuracy and s.at(best).f1 < s.at(0.5).f1
    yield rf"\frac{{10}}{{110}} \approx {10 / 110:.2f}"
    assert abs(s.best_threshold(tp=50, fp=-50) - 0.5) < 0.05
    assert s.best_threshold(tp=50, fp=-50) == s.best_threshold(tp=100, fp=-100)
    yield f"best threshold is {best} and the formula's is {10 / 110:.4f}"
    yield f"only ${money.at(best) - money.at(10 / 110)} in ${money.at(best):,}"
    yield "from about {:.2f} to {:.2f}".format(*money.near_best(0.05))
    yield "within 5% of the best"
    yield f"near {n.best_for_f1:.2f}, searches too few people, and gives up ${money.at(best) - money.at(n.best_for_f1):,}"
    assert money.at(best) - money.at(n.best_for_f2) < 1500
    yield f"drops to about {s.best_threshold(tp=n.season.value, fp=-10):.2f}"
    capped = s.at(s.best_threshold(tp=100, fp=-10, cap=500))
    yield f"search the {capped.tp + capped.fp} highest"
    low, middle, high = (5 * n.plan.payoff(tp=reward, fp=-8) for reward in (30, 40, 50))
    yield f"about €{near(middle, 10_000):,} a year"
    yield f"roughly €{near(low, 5000):,} to €{near(high, 10_000):,}"
    yield Given("prices: 8, 30, 40, 50; 50,000 customers; 15%")


def lesson_10(n):
    recall = n.checkpoint.recall
    yield f"catches {recall:.0%} of"
    yield f"saying {2 / 4:.0%} or {4 / 4:.0%}"
    yield "from {:.0%} to {:.0%}".format(*recall.interval())
    sizes = n.figures[0].controls["smugglers"].options
    reach = {size: np.ptp(Rate(size * 3 // 4, size).interval()) / 2 for size in sizes}
    yield f"It takes about {min(size for size in sizes if reach[size] <= 0.05)}"
    assert all(1.85 < reach[a] / reach[b] < 2.1 for a, b in itertools.pairwise(sizes[1:]))
    for size in sizes:
        ends = (Rate(k, size).interval() for k in range(size + 1))
        held = [low <= 0.75 <= high for low, high in ends]
        assert 0.92 < binom.pmf(range(size + 1), size, 0.75)[held].sum() < 0.97
    yield f"within about {np.ptp(n.customers.auc_interval()) / 2:.3f}"
    trained, held_out = n.aucs.values()
    assert trained[-1] > 0.99 and held_out[-1] < max(held_out) - 0.05
    assert np.argmax(held_out) + 1 in (4, 5)
    yield f"peaks near {max(held_out):.2f}, at a depth of 4 or 5"
    yield f"on {len(n.few)} customers"
    yield f"repeat that {len(n.promised)} times"
    assert np.mean(n.promised) > np.mean(n.delivered)
    leaky = Scores(n.subscribed, n.bank.leaky_score)
    yield f"from {n.customers.auc} to {leaky.auc}"
    yield f"the bank's {len(n.bank):,} customers"
    yield Given("95 samples out of 100; 20 smugglers; 15/60")


def lesson_11(n):
    colony = n.colony
    yield f"for {colony.total} real birds"
    yield f"accuracy is {colony.accuracy}"
    adelie, chinstrap, gentoo = (colony.one_vs_rest(name).recall for name in colony.classes)
    yield f"{colony.counts[1, 0]} of the {chinstrap.denominator} are called Adélie"
    yield f"{over(adelie)}, {over(chinstrap)} and {over(gentoo)}"
    assert round(5 * chinstrap) == 1
    yield f"exactly {colony.average('f1', 'micro')} for"
    yield f"the {colony.total - colony.counts.trace()} birds off"
    yield f"Ten classes need {math.comb(10, 2)} duels, and twenty need {math.comb(20, 2)}"
    birds = n.penguins.groupby("actual")[["mass", "bill"]].mean()
    assert abs(birds.mass.Adelie - birds.mass.Chinstrap) < 50 < birds.mass.Gentoo - 5000
    assert birds.bill.Chinstrap > birds.bill.Adelie
    yield Given("classes: 3, 10, 20; a threshold of 0.5")


def lesson_12(n):
    north, south = n.north.at(0.1), n.south.at(0.1)
    yield f"searched {south.fpr:.1%} of the time, and one from the north {north.fpr:.1%}"
    assert north.fpr.interval()[1] < south.fpr.interval()[0] and north.fnr > 2 * south.fnr
    yield f"about {north.prevalence:.0%} in the north and {south.prevalence:.0%} in the south"
    assert 3.7 < south.prevalence / north.prevalence < 4 and abs(n.north.auc - n.south.auc) < 0.01

    def matching(rate):
        gaps = {
            t / 50: abs(n.south.at(t / 50).metric(rate) - north.metric(rate)) for t in range(26)
        }
        return min(gaps, key=gaps.get)

    yield f"At {matching('fpr')}, the false positive rates match"
    even = n.south.at(matching("fpr"))
    assert abs(even.fpr - north.fpr) < 0.005 and abs(even.recall - north.recall) < 0.04
    yield f"precision is {even.precision:.0%} in the south and {north.precision:.0%} in the north"
    yield f"At about {matching('precision')} the precisions match"
    assert 0.44 < n.south.at(matching("precision")).fpr < 0.5
    a, b = (
        ConfusionMatrix(tp=p * 4 // 5, fn=p // 5, fp=p * 4 // 5, tn=1000 - p * 9 // 5)
        for p in (200, 50)
    )
    yield f"{over(a.fpr)} = {a.fpr:.0%} in A and {b.fpr} in B"
    yield f"groups of {n.group(4, 10).total:,}"
    yield Given("a threshold of 0.1; a score of 0.2; the slider's start, 15")


def lesson_13(n):
    first = n.first_look.matrix
    yield f"should be {first.tp + first.fn:,} in {first.total:,}"
    assert round(4 * first.recall) == 1
    yield f"Precision {n.result.matrix.precision:.2f}"
    at, money = n.choices.index(n.result.threshold), n.result.profit
    change = max(abs(money.at(t) / money.at(n.choices[at]) - 1) for t in n.choices[at - 2 : at + 3])
    assert change < 0.05 and first.precision.interval()[0] > first.prevalence
    yield "within 5% of what the chosen"
    (snippet,) = re.findall(
        r"```python(.*?)```", "".join(c.source for c in notebook("13").cells), re.S
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exec(snippet, dict(n.names))
        assert "Your own words." in Path("memo.html").read_text(encoding="utf-8")
    flawed = ConfusionMatrix(tp=36, fn=4, fp=4, tn=36)
    assert flawed.accuracy == flawed.recall == flawed.precision
    yield f"are all {flawed.accuracy:.0%}"
    yield "interval from {:.0%} to {:.0%}".format(*flawed.recall.interval())
    frauds = round(10_000 * 0.005)
    caught, blocked = round(frauds * flawed.recall), round((10_000 - frauds) * flawed.fpr)
    yield f"{caught} of the {frauds} frauds are flagged, and so are 10% of the {10_000 - frauds:,} honest"
    yield f"{caught} true alarms and {blocked} false ones"
    yield f"blocks about {blocked / caught:.0f} honest"
    yield f"search {40 * 5}, catch {40 * 3} smugglers and miss {40 * 1}"
    yield Given("the invented report: 0.5%, 40, 36, 4, 0.4137; 0.5; 95%; a threshold of 60; step 7")
