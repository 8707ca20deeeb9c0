"""A CSV file to a memo, against a script that gets the same numbers from pandas and scikit-learn."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.timing import header, row

_MAKE = """
import sys, numpy as np, pandas as pd
n, rng = int(sys.argv[2]), np.random.default_rng(1)
y = rng.random(n) < 0.1
pd.DataFrame({
    "id": np.arange(n), "region": rng.choice(["north", "south"], n),
    "actual": np.where(y, "fraud", "ok"), "score": 1 / (1 + np.exp(2 - rng.normal(1.5 * y))),
}).to_csv(sys.argv[1], index=False)
"""
_SCRIPT = """
import sys, pandas as pd
from sklearn import metrics as m
table = pd.read_csv(sys.argv[1])
y, score = (table.actual == "fraud").to_numpy(), table.score.to_numpy()
print(m.confusion_matrix(y, score >= 0.5), m.roc_curve(y, score), m.precision_recall_curve(y, score))
print([f(y, score) for f in (m.roc_auc_score, m.average_precision_score, m.log_loss, m.brier_score_loss)])
"""


def measured(*arguments):
    """Seconds and peak megabytes of one process (as Linux counts them)."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main():
    header("Rows", "cmlib report, s", "MB", "Script, s", "MB", "Time, as a share of the script's")
    with tempfile.TemporaryDirectory() as folder:
        file, memo = Path(folder, "big.csv"), Path(folder, "memo.html")
        report = ["-m", "cmlib", "report", file, "--actual=actual", "--score=score"]
        report += ["--positive=fraud", f"--out={memo}"]
        for rows in (10**3, 10**6, 10**7):
            measured("-c", _MAKE, file, str(rows))
            rounds = [(measured(*report), measured("-c", _SCRIPT, file)) for _ in range(3)]
            (ours, our_peak), (theirs, their_peak) = (
                sorted(x)[1] for x in zip(*rounds, strict=True)
            )
            row(
                f"{rows:,}",
                f"{ours:.1f}",
                f"{our_peak:.0f}",
                f"{theirs:.1f}",
                f"{their_peak:.0f}",
                f"{ours / theirs:.2f}",
            )
