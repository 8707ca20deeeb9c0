"""The progress file: one JSON object a line, only ever added to. See docs/progress.md."""

import json
import os
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

VERSION = 1
LARGEST = 50 * 2**20  # bytes; the whole course takes well under one megabyte


@dataclass(frozen=True)
class Event:
    question: str
    event: str  # "answer", "hint" or "solution"
    answer: str = ""  # as chosen or typed; a fingerprint of code; a hint's number
    right: bool = False
    misconception: str = ""
    rate: str = ""
    time: str = field(default="", compare=False)


_FIELDS = {name: type(value) for name, value in asdict(Event("", "")).items()}


def read(path: Path) -> tuple[list[Event], list[int]]:
    """The events in a file, and the numbers of any lines that are damaged or too new."""
    if path.stat().st_size > LARGEST:
        raise OSError(f"larger than {LARGEST // 2**20} MB, so not a progress file")
    events, unread = [], []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            known = {name: fields[name] for name in _FIELDS if name in fields}
            if fields["v"] != VERSION or any(type(v) is not _FIELDS[k] for k, v in known.items()):
                raise ValueError
            events.append(Event(**known))
        except (ValueError, TypeError, KeyError, RecursionError):
            unread.append(number)
    return events, unread


class Record:
    """One learner's file. What cannot be saved is still remembered until the kernel stops."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved: list[Event] = []

    def events(self, question: str | None = None) -> list[Event]:
        try:
            saved = read(self.path)[0]
        except OSError:  # not there yet, or unreadable, which `add` will find and report
            saved = []
        return [event for event in saved + self.unsaved if question in (None, event.question)]

    def add(self, event: Event) -> None:
        """Append the event, unless the very same has happened before."""
        if event in self.events(event.question):
            return
        now = datetime.now(UTC).isoformat(timespec="seconds")
        fields = {"v": VERSION} | {name: value for name, value in asdict(event).items() if value}
        line = json.dumps(fields | {"time": now}).encode() + b"\n"
        try:
            # Appending alone is not safe between two kernels on Windows or a network drive.
            lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=5)
            with lock, self.path.open("a+b") as file:
                if event in self.events(event.question):  # added while we waited for the lock
                    return
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                torn = file.read(1) not in (b"", b"\n")  # a kernel died mid-write
                file.write(b"\n" * torn + line)
        except OSError:
            self.unsaved.append(event)
