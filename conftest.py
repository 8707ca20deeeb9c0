"""Shared by the tests and by nbval, which runs the notebooks where they lie."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from cmlib.commands import main
from cmlib.widgets import card

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the kernels from the progress of anyone who works in notebooks/."""
    folder = tempfile.TemporaryDirectory()
    os.environ["CMLIB_PROGRESS"] = str(Path(folder.name, "progress.jsonl"))
    config.add_cleanup(folder.cleanup)


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        # A picture's text alternative holds its numbers, and does not vary with fonts.
        collector.skip_compare += ("text/html", "stderr")
        collector.setup = _in_a_spare_folder(collector, collector.setup)


def _in_a_spare_folder(collector, setup):
    def moved():
        setup()
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        collector.config.add_cleanup(folder.cleanup)
        move = f"__import__('os').chdir({folder.name!r})"
        collector.kernel.kc.execute_interactive(move, silent=True, timeout=60)

    return moved


@pytest.fixture
def progress(tmp_path, monkeypatch):
    """A learner who has done nothing yet. Gives the path of their file."""
    monkeypatch.setenv("CMLIB_PROGRESS", str(path := tmp_path / "progress.jsonl"))
    card.record.cache_clear()
    yield path
    card.record.cache_clear()


@pytest.fixture
def cmlib(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. Gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return run
