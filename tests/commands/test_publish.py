import pytest

from cmlib.commands.publish import write


def test_publishing_again_replaces_only_what_nobody_has_edited(tmp_path):
    write(tmp_path, {"web/a.html": b"first", "b.ipynb": b"first"})
    write(tmp_path, {"web/a.html": b"second", "b.ipynb": b"second"})
    (tmp_path / "b.ipynb").write_bytes(b"my notes")
    with pytest.raises(ValueError, match=r"b\.ipynb has been edited"):
        write(tmp_path, {"web/a.html": b"third", "b.ipynb": b"third"})
    assert (tmp_path / "web/a.html").read_bytes() == b"second"
    assert (tmp_path / "b.ipynb").read_bytes() == b"my notes"
