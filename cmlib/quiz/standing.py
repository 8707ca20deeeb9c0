"""What one learner's events add up to."""

from collections import defaultdict
from collections.abc import Iterable

from cmlib.metrics import Rate
from cmlib.quiz.questions import Question, catalogue
from cmlib.quiz.record import Event


class Standing:
    def __init__(self, events: Iterable[Event], questions: dict[str, Question]) -> None:
        self._history: dict[str, list[Event]] = defaultdict(list)
        for event in events:
            self._history[event.question].append(event)
        self.questions = list(questions.values())
        self._taught = [q for q in self.questions if not q.quiz]
        self.lessons = list(dict.fromkeys(q.lesson for q in self._taught))

    def answers(self, question: Question) -> list[Event]:
        return [event for event in self._history.get(question.name, ()) if event.event == "answer"]

    def is_done(self, question: Question) -> bool:
        """A prediction need only be made; any other question must be got right."""
        return any(event.right or question.predict for event in self.answers(question))

    def completion(self, lesson: str | None = None) -> Rate:
        asked = [q for q in self._taught if lesson in (None, q.lesson)]
        return Rate(sum(map(self.is_done, asked)), len(asked))

    @property
    def first_try(self) -> Rate:
        """Of the questions answered, those right before any hint, solution or wrong answer."""
        # The opening lesson asks for a wrong answer on purpose.
        tests = [q for q in self._taught if not q.predict and q.lesson != self.lessons[0]]
        tried = [q for q in tests if self.answers(q)]
        return Rate(sum(self._history[q.name][0].right for q in tried), len(tried), "no answers")

    def quiz(self, name: str) -> list[tuple[Question, bool | None]]:
        """Each question of a quiz with its first answer: right, wrong, or None if not given."""
        asked = [q for q in self.questions if q.quiz == name]
        return [(q, next((event.right for event in self.answers(q)), None)) for q in asked]

    def quiz_score(self, name: str) -> Rate:
        """Undefined until the quiz is finished, so that a part is never compared with a whole."""
        marks = [right for _, right in self.quiz(name)]
        return Rate(0, 0, "not finished") if None in marks else Rate(marks.count(True), len(marks))

    @property
    def stuck(self) -> list[Question]:
        return [q for q in self._taught if q.name in self._history and not self.is_done(q)]

    @property
    def misconceptions(self) -> set[str]:
        shown = {event.misconception for events in self._history.values() for event in events}
        return shown & catalogue("misconceptions").keys()

    @property
    def next_lesson(self) -> str | None:
        """The first unfinished lesson, leaving out those that the placement quiz let them skip."""
        start = self.lessons[0]
        if self.quiz_score("placement").denominator:
            missed = [q.covers for q, right in self.quiz("placement") if not right]
            start = min(missed, default=self.lessons[-1])
        return next((x for x in self.lessons if x >= start and self.completion(x) < 1), None)
