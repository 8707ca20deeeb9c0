"""cmlib report: evaluate a file of predictions."""

import gc
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from tqdm import tqdm

from cmlib.memo.evaluating import evaluate
from cmlib.metrics.definitions import CELLS


def _amount(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


@contextmanager
def _long_job() -> Iterator[None]:
    # Reading has its own progress bar, but the two seconds may pass before or after it.
    (notice := Timer(2, tqdm.write, ["Still working...", sys.stderr])).start()
    gc.disable()  # millions of short-lived rows would keep the collector searching for nothing
    try:
        yield
    finally:
        gc.enable()
        notice.cancel()


def run(parser: ArgumentParser, argv: list[str]) -> None:
    add = parser.add_argument
    add("source", metavar="FILE", help="a CSV, TSV or xlsx file with one row for each case")
    add("--actual", required=True, metavar="COL", help="the column of true classes")
    model = parser.add_mutually_exclusive_group(required=True)
    model.add_argument("--score", metavar="COL", help="the column of scores; higher is positive")
    model.add_argument("--predicted", metavar="COL", help="the column of predicted classes")
    add("--positive", metavar="LABEL", help="the class looked for; not needed for 0/1 labels")
    add("--threshold", type=float, metavar="T", help="flag scores at or above this")
    for cell, name in CELLS.items():
        add(f"--{cell}", type=_amount, metavar="X", help=f"what a {name} is worth")
    add("--sheet", help="the sheet to read, if several have the columns")
    add("--out", metavar="memo.html", help="also write a one-page memo")
    add("--recommendation", default="", metavar="TEXT", help="your advice, for the memo")
    add("--json", action="store_true", help="print one JSON object in place of the summary")
    parser.epilog = (
        "An amount X is a number or a column's name. Costs are negative: --fp -10, or --fp=-cost "
        "for a column. With amounts and no threshold, one is chosen on half of the rows and "
        "reported on the other half."
    )
    options = vars(parser.parse_args(argv))
    out, recommendation, as_json = map(options.pop, ("out", "recommendation", "json"))
    if recommendation and not out:
        parser.error("--recommendation goes in the memo, so add --out memo.html")
    with _long_job():
        result = evaluate(**options)
        if out:
            print(f"Wrote {result.write_memo(out, recommendation)}", file=sys.stderr)
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if as_json else result)
