"""The numeric core against scikit-learn and the two fast metric libraries."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import rapidstats.metrics
import scors
from sklearn import metrics as sk

from cmlib import ConfusionMatrix, MulticlassMatrix, Scores
from tests.benchmarks.timing import header, ms, race, row, times

SEVEN = ("accuracy", "precision", "recall", "specificity", "fpr", "fnr", "f1")


def sample(n, prevalence=0.1, decimals=None):
    rng = np.random.default_rng(n)
    actual = rng.random(n) < prevalence
    score = 1 / (1 + np.exp(2 - rng.normal(1.5 * actual)))
    return actual, score if decimals is None else score.round(decimals)


def compare(work, ours, rival_name, *rivals):
    mine, *theirs = race(ours, *rivals)
    row(work, ms(mine), rival_name, ms(min(theirs)), times(min(theirs) / mine))


def seven(actual, predicted, positive):
    m = ConfusionMatrix.from_labels(actual, predicted, positive=positive)
    return [m.metric(name) for name in SEVEN]


def labels(n, kinds):
    actual, score = sample(n)
    named = partial(np.choose, choices=["ok", "fraud"])
    forms = {
        "bool": (np.asarray, True),
        "int": (lambda x: x.astype(int), 1),
        "string": (named, "fraud"),
        "pandas string": (lambda x: pd.Series(named(x), dtype="str"), "fraud"),
        "pandas categorical": (lambda x: pd.Series(named(x), dtype="category"), "fraud"),
        "list of strings": (lambda x: named(x).tolist(), "fraud"),
    }
    for kind in kinds or forms:
        form, positive = forms[kind]
        pair = form(actual), form(score >= 0.3)
        ours, theirs = partial(seven, *pair, positive), partial(sk.confusion_matrix, *pair)
        compare(f"matrix and 7 metrics, {n:,} {kind}", ours, "confusion_matrix", theirs)


def rankings(name, y, score):
    def sklearn_best():
        fpr, tpr, thresholds = sk.roc_curve(y, score, drop_intermediate=False)
        return thresholds[np.argmax(100 * tpr * y.sum() - 10 * fpr * (~y).sum())]

    def auc():
        return Scores(y, score).auc

    def average_precision():
        return Scores(y, score).average_precision

    for work, ours, theirs in [
        ("AUC", auc, partial(sk.roc_auc_score, y, score)),
        ("average precision", average_precision, partial(sk.average_precision_score, y, score)),
        (
            "sweep",
            lambda: Scores(y, score).sweep("precision", "recall"),
            partial(sk.precision_recall_curve, y, score),
        ),
        ("best_threshold", lambda: Scores(y, score).best_threshold(tp=100, fp=-10), sklearn_best),
    ]:
        compare(f"{work}, {name}", ours, "scikit-learn", theirs)
    for work, ours, method in [
        ("AUC", auc, "roc_auc"),
        ("average precision", average_precision, "average_precision"),
    ]:
        rivals = [
            partial(getattr(module, method), y, score) for module in (scors, rapidstats.metrics)
        ]
        compare(f"{work}, {name}", ours, "scors or rapidstats", *rivals)


def many_classes(kind, names):
    rng = np.random.default_rng(0)
    actual = rng.integers(100, size=10**6)
    predicted = np.where(rng.random(10**6) < 0.7, actual, rng.integers(100, size=10**6))
    pair = names[actual], names[predicted]
    compare(
        f"macro F1, 100 classes, 1,000,000 {kind}",
        lambda: MulticlassMatrix.from_labels(*pair).average("f1", "macro"),
        "f1_score",
        lambda: sk.f1_score(*pair, average="macro"),
    )


def python(code):
    return partial(subprocess.run, [sys.executable, "-c", code], check=True)


def main():
    header("Work", "cmlib, ms", "Against", "ms", "Faster by")
    first = "import cmlib; cmlib.ConfusionMatrix.from_labels([1, 0], [1, 1]).precision"
    compare(
        "import and a first matrix",
        python(first),
        "import sklearn.metrics",
        python("import sklearn.metrics"),
    )
    labels(10**6, None)
    labels(1000, ["bool", "pandas string"])
    labels(10**7, ["bool", "int"])
    rankings("1,000,000, 10% positive", *sample(10**6))
    rankings("1,000,000, balanced", *sample(10**6, 0.5))
    rankings("1,000,000, 100 distinct scores", *sample(10**6, decimals=2))
    rankings("1,000", *sample(1000))
    rankings("10,000,000", *sample(10**7))
    many_classes("int", np.arange(100))
    many_classes("string", np.array([f"class {i}" for i in range(100)]))
