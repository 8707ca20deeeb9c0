"""Where the lessons and data are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

NOTEBOOKS = _ROOT / "notebooks"
QUESTIONS = NOTEBOOKS / "questions"
DATA = _ROOT / "data"


def lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def title(stem: str) -> str:
    """The file name 03_rotten_apples as a title: 03 Rotten apples."""
    number, _, name = stem.partition("_")
    return f"{number} {name.replace('_', ' ').capitalize()}"
