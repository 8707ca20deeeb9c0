import shutil
from pathlib import Path

import nbformat

from cmlib.bundled import NOTEBOOKS


def test_a_second_refresh_changes_nothing(cmlib):
    path = shutil.copy(NOTEBOOKS / "06_thresholds.ipynb", ".")
    cmlib("refresh", path)
    assert "unchanged" in cmlib("refresh", path)[1]


def test_an_instructors_own_question_lies_beside_their_notebook(cmlib):
    Path("questions").mkdir()
    Path("questions/20_mine.toml").write_text('[mine]\nprompt = "2 + 2?"\nkey = "4"\nsolution = ""')
    cell = nbformat.v4.new_code_cell("from cmlib import question\nquestion('mine').check(4)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "20_mine.ipynb")
    assert cmlib("refresh", "20_mine.ipynb")[0] == 0
    outputs = nbformat.read("20_mine.ipynb", 4).cells[0].outputs
    assert [output.data["text/plain"] for output in outputs] == ["2 + 2?", "right"]


def test_a_failing_lesson_is_left_as_it_was(cmlib):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1/0")]), "a.ipynb")
    before = Path("a.ipynb").read_bytes()
    code, _, err = cmlib("refresh", "a.ipynb")
    assert code == 1 and "ZeroDivisionError" in err and Path("a.ipynb").read_bytes() == before
