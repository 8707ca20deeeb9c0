"""Questions as their TOML files give them. docs/authoring.md describes the fields."""

import difflib
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import mistune
from markupsafe import Markup

from cmlib.bundled import QUESTIONS

_MARKDOWN = mistune.create_markdown(escape=True, plugins=["table"])


def prose(markdown: str) -> Markup:
    return Markup(_MARKDOWN(markdown))


@dataclass(frozen=True)
class Option:
    """An answer that the author foresaw, and what to say to it."""

    answer: str
    says: str = ""
    right: bool = False
    misconception: str = ""


@dataclass(frozen=True)
class Question:
    name: str
    lesson: str
    prompt: str
    solution: str
    setup: str = ""
    hints: tuple[str, ...] = ()
    predict: bool = False
    choices: tuple[Option, ...] = ()
    key: str = ""
    matrix: str = ""  # with `rate`, in place of `key`: mixed-up rates are then recognised
    rate: str = ""
    wrong: tuple[Option, ...] = ()
    cases: tuple[str, ...] = ()
    blanks: tuple[str, ...] = ()
    shares: bool = False  # a code task whose results all lie between 0 and 1
    quiz: str = ""  # "placement" or "exit"
    covers: str = ""  # the lesson that a quiz question tests

    @property
    def kind(self) -> str:
        return "choice" if self.choices else "code" if self.blanks else "number"

    def compute(self, expression: str) -> Any:
        """Evaluate the author's expression. What a learner types never comes here."""
        return eval(expression, _namespace(self.setup))

    @property
    def right_answer(self) -> Any:
        if self.choices:
            return next(option.answer for option in self.choices if option.right)
        return self.compute(self.key or f"{self.matrix}.{self.rate}")

    @property
    def worked(self) -> str:
        """The worked solution, as Markdown."""
        if self.choices:
            return f"**{self.right_answer}**\n\n{self.solution}"
        if not self.blanks:
            return self.solution
        lead = "The blank is" if len(self.blanks) == 1 else "The blanks, in order, are"
        return "{}:\n\n```\n{}\n```\n\n{}".format(lead, "\n".join(self.blanks), self.solution)


@cache
def _namespace(setup: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(f"from cmlib import ConfusionMatrix, MulticlassMatrix, Rate, Scores\n{setup}", names)
    return names


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> dict[str, Question]:
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    setup, questions = tables.pop("setup", ""), {}
    for name, fields in tables.items():
        try:
            for listing in ("choices", "wrong"):
                fields[listing] = [Option(**option) for option in fields.get(listing, ())]
            fields = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
            questions[name] = Question(name=name, lesson=path.stem, setup=setup, **fields)
        except TypeError as error:
            raise ValueError(f"{path.name}, question {name!r}: {error}") from None
    return questions


def bank(*more_folders: Path) -> dict[str, Question]:
    """Every question by name, in lesson order. A later folder overrides an earlier one."""
    return {
        name: question
        for folder in (QUESTIONS, *more_folders)
        for path in sorted(folder.glob("[0-9]*.toml"))
        for name, question in _read(path.resolve(), path.stat().st_mtime_ns).items()
    }


def find(name: str) -> Question:
    questions = bank(Path("questions"))  # an instructor's own may lie beside the notebook
    if name not in questions:
        close = difflib.get_close_matches(name, questions, 1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"There is no question called {name!r}.{hint}")
    return questions[name]


@cache
def catalogue(name: str) -> dict[str, Any]:
    """A table that all lessons share: "misconceptions" or "practice"."""
    return tomllib.loads((QUESTIONS / f"_{name}.toml").read_text(encoding="utf-8"))
