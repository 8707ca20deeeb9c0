"""What a whole class's progress adds up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cmlib.bundled import title
from cmlib.metrics import Rate
from cmlib.quiz.questions import catalogue
from cmlib.quiz.standing import Standing


def _pooled(rates: Iterable[Rate]) -> Rate:
    parts = list(rates)
    return Rate(
        sum(r.numerator for r in parts), sum(r.denominator for r in parts), "no answers yet"
    )


@dataclass(frozen=True)
class Cohort:
    learners: dict[str, Standing]

    @cached_property
    def completion(self) -> dict[str, Rate]:
        everyone = list(self.learners.values())
        return {title(x): _pooled(s.completion(x) for s in everyone) for x in everyone[0].lessons}

    @cached_property
    def finishers(self) -> list[Standing]:
        """Those who took both quizzes. Comparing any others would mix learning with drop-out."""
        return [
            standing
            for standing in self.learners.values()
            if standing.quiz_score("placement").denominator
            and standing.quiz_score("exit").denominator
        ]

    @cached_property
    def quizzes(self) -> dict[str, Rate]:
        return {x: _pooled(s.quiz_score(x) for s in self.finishers) for x in ("placement", "exit")}

    @cached_property
    def misconceptions(self) -> list[tuple[dict[str, str], int]]:
        """The ten commonest, each with the number of learners who showed it."""
        shown = Counter(name for s in self.learners.values() for name in sorted(s.misconceptions))
        return [(catalogue("misconceptions")[name], n) for name, n in shown.most_common(10)]

    @property
    def summary(self) -> str:
        first = f"Right first time: {_pooled(s.first_try for s in self.learners.values())}."
        if not self.finishers:
            return f"{first} Nobody has finished both quizzes yet."
        return (
            f"{first} Placement {self.quizzes['placement']:.0%}, exit {self.quizzes['exit']:.0%}, "
            f"for the {len(self.finishers)} of {len(self.learners)} who took both."
        )
