import io

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from cmlib import evaluate, load
from tests.browser import lab

BANK = {"actual": "actual", "score": "score", "positive": "subscriber", "tp": 40, "fp": -8}


def many(classes):
    labels = np.random.default_rng(0).integers(classes, size=(400, 2))
    table = pd.DataFrame(labels, columns=["y", "p"]).map("a class with a long name {}".format)
    return evaluate(table, actual="y", predicted="p")


MEMOS = {
    "scores and prices": lambda: evaluate(load("bank"), **BANK),
    "every caveat": lambda: evaluate(
        load("bank").head(25).assign(score=lambda t: (t.score < 0.1) * 1), **BANK, threshold=2
    ),
    "7 classes, drawn": lambda: many(7),
    "40 classes": lambda: many(40),
}


@pytest.mark.parametrize("kind", MEMOS)
def test_the_memo_prints_on_one_sheet(chromium, serious_faults, kind):
    page = lab.new_page(chromium, offline=True)
    page.set_content(MEMOS[kind]().memo("Call the customers who score highest this month. " * 10))
    for paper in ("A4", "Letter"):
        assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 1
    assert serious_faults(page, "body") == page.outside == []
    page.close()
