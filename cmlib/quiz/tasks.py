"""Code tasks: try a learner's function on several cases, and fill in the blanks."""

import ast
import copy
import hashlib
import re
from collections.abc import Callable, Iterator
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from cmlib.quiz.questions import Question, find
from cmlib.quiz.verdict import NOT_TRIED, NOT_YET, RIGHT, Verdict


def judge_function(question: Question, function: Any) -> Verdict:
    if function is ... or function is None:
        return Verdict(NOT_TRIED, "Give `check` your function.")
    if not callable(function):
        return Verdict(NOT_TRIED, "Give `check` the function itself: its name, with no brackets.")

    def results(candidate: Callable[..., Any]) -> list[Any]:
        return [_outcome(candidate, question.compute(f"({case},)")) for case in question.cases]

    given, wanted = results(function), results(question.right_answer)
    if all(agreed := list(map(_same, given, wanted))):
        return Verdict(RIGHT, f"It works on every test case. {question.solution}")
    if ... in _ingredients(function):
        return Verdict(NOT_TRIED, "Replace each `...` with your own code, then run the cell again.")
    first = agreed.index(False)
    got, call = given[first], f"{getattr(function, '__name__', 'f')}({question.cases[first]})"
    if isinstance(got, Exception):
        message = f"{_code(call)} stopped with {_code(f'{type(got).__name__}: {got}')}."
    else:
        due = wanted[first]
        if isinstance(got, dict) and isinstance(due, dict) and got.keys() == due.keys():
            entry = next(name for name in due if not _same(got[name], due[name]))
            call, got, due = f'{call}["{entry}"]', got[entry], due[entry]
        message = f"{_code(call)} gave {_code(_shown(got))}; it should give {_code(_shown(due))}."
    for option in question.wrong:
        if all(map(_same, given, results(question.compute(option.answer)))):
            return Verdict(NOT_YET, f"{message} {option.says}", option.misconception)
    if question.shares and isinstance(got, Real) and float(got) > 1:
        message += (
            " A share cannot be more than 1. Is the whole group below the line, and in brackets?"
            " Python divides before it adds."
        )
    return Verdict(NOT_YET, message + " Is a `return` missing?" * (got is None))


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(arguments))
    except Exception as error:  # the learner's error is feedback, not a crash
        return error


def _plain(value: Any) -> Any:
    """Lists, tuples, arrays and columns are all as good as each other."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, float) else value


def _same(given: Any, wanted: Any) -> bool:
    given, wanted = _plain(given), _plain(wanted)
    if isinstance(wanted, Exception):
        return type(given) is type(wanted)
    if isinstance(given, dict) and isinstance(wanted, dict):
        return given.keys() == wanted.keys() and all(_same(given[k], wanted[k]) for k in wanted)
    if isinstance(given, list) and isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(_same, given, wanted))
    if isinstance(given, int | float) and isinstance(wanted, int | float):
        return bool(np.isclose(given, wanted, rtol=1e-6, atol=1e-9, equal_nan=True))
    return type(given) is type(wanted) and bool(given == wanted)


def _shown(value: Any) -> str:
    return re.sub(r"\d+\.\d{5,}", lambda long: f"{float(long[0]):.6g}", repr(_plain(value)))


def _code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").split())[:200] + "`"


def _ingredients(function: Any) -> Iterator[Any]:
    """The function's instructions, names and constants, those of inner functions included."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield from (code.co_code, code.co_names)
        for constant in code.co_consts:
            for part in constant if isinstance(constant, tuple) else [constant]:
                yield from _ingredients(part) if isinstance(part, CodeType) else [part]


def fingerprint(function: Any) -> str:
    """The same for the same code, so that rerunning a cell is no new attempt."""
    parts = [
        sorted(map(repr, p)) if isinstance(p, frozenset) else p for p in _ingredients(function)
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def solved(notebook: Any) -> Any:
    """A copy of a notebook in which each `...` holds the solution of the question above it."""
    notebook, blanks = copy.deepcopy(notebook), list[str]()
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        for name in re.findall(r"""\bquestion\(["']([\w-]+)["']\)""", cell.source):
            blanks = list(find(name).blanks)
        if not blanks:
            continue
        lines = [line.encode() for line in cell.source.split("\n")]  # ast counts in bytes
        holes = sorted(
            (node.lineno - 1, node.col_offset)
            for node in ast.walk(ast.parse(cell.source))
            if isinstance(node, ast.Constant) and node.value is ...
        )
        if holes:
            for (row, column), blank in reversed(list(zip(holes, blanks, strict=True))):
                lines[row] = lines[row][:column] + blank.encode() + lines[row][column + 3 :]
            cell.source, blanks = b"\n".join(lines).decode(), []
    return notebook
