from pathlib import Path

import pytest

from riskeval_gui.errors import UserError
from riskeval_gui.storage import write_atomically


def test_a_locked_target_stays_whole_and_leaves_no_draft(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "The file is in use")

    (target := tmp_path / "review.xlsx").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(UserError, match="close it there"):
        write_atomically(target, b"new")
    assert (target.read_bytes(), list(tmp_path.iterdir())) == (b"old", [target])


def test_the_input_is_safe_under_another_name(tmp_path):
    (data := tmp_path / "loans.csv").write_bytes(b"rows")
    (alias := tmp_path / "alias.csv").hardlink_to(data)
    with pytest.raises(UserError, match="being reviewed"):
        write_atomically(alias, b"report", [data])
    assert data.read_bytes() == b"rows"
