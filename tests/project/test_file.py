import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.errors import UserError
from riskeval_gui.loading.example import example_settings, save_pasted
from riskeval_gui.project import saving
from riskeval_gui.project.file import check_data, located, read_project
from riskeval_gui.project.saving import next_review, save_project
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.source import Source
from tests.portfolios import loans, report, reviewed, settings_for


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "数据").mkdir()
    table = loans(2000).assign(loan=lambda table: "customer-" + table["loan"].astype(str))
    settings = settings_for(table, tmp_path / "数据", report__model="=1+1 <b>R&D</b> 违约 č")
    save_project(path := tmp_path / "review.riskeval", Pipeline(), settings)
    return path, settings


def edit(path, **contents):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | contents))


def test_a_project_holds_the_settings_and_the_fingerprint_but_no_rows(saved, tmp_path):
    path, settings = saved
    stored, project = json.loads(path.read_bytes()), read_project(path)
    assert project.settings == settings
    assert changed(project.next_review, "source", settings.source) == next_review(Pipeline(), settings)
    assert stored["format"] == 1 and stored["settings"]["source"]["files"] == ["数据/loans.csv"]
    assert stored["sha256"] == [hashlib.sha256((tmp_path / "数据/loans.csv").read_bytes()).hexdigest()]
    assert b"customer-" not in path.read_bytes() and path.stat().st_size < 20_000


def test_a_project_moves_with_its_folder_or_with_its_data_beside_it(saved, tmp_path):
    path, _ = saved
    shutil.copytree(tmp_path / "数据", tmp_path / "away/数据")
    shutil.copytree(tmp_path / "数据", tmp_path / "mail")
    for folder, data in (("away", "away/数据/loans.csv"), ("mail", "mail/loans.csv")):
        project = read_project(shutil.copy(path, tmp_path / folder / path.name))
        found = check_data(project)
        assert (project.files, found.missing, found.altered) == ((str(tmp_path / data),), (), ())


def test_the_fingerprint_is_of_the_data_that_was_reviewed(saved):
    (path, settings), pipeline = saved, Pipeline()
    pipeline.study(settings)
    loans(500).to_csv(settings.source.files[0], index=False)
    assert check_data(save_project(path, pipeline, settings)).altered == settings.source.files


def test_chosen_files_take_the_places_of_the_missing():
    assert located(["/a/x", "/a/y", "/a/z"], ["/a/x", "/a/z"], ["/b/z", "/b/new"]) == ["/b/new", "/a/y", "/b/z"]
    assert located(["/a/x", "/a/y"], ["/a/x", "/a/y"], ["/b/y"]) == ["/a/x", "/b/y"]


def test_the_example_survives(tmp_path):
    save_project(path := tmp_path / "example.riskeval", Pipeline(), example_settings())
    project = read_project(path)
    assert project.settings == example_settings() and check_data(project).missing == check_data(project).altered == ()


def test_a_pasted_table_is_copied_beside_the_project_and_over_nothing(tmp_path):
    pasted = save_pasted(loans(500).to_csv(sep="\t", index=False), tmp_path / "pasted")
    (tmp_path / "mine data.txt").write_text("somebody else's")
    settings = Settings(Source((str(pasted),)))
    for _ in range(2):
        save_project(tmp_path / "mine.riskeval", Pipeline(), settings, passing=pasted.parent)
    expected = reviewed(settings)["tables"]["discrimination"]
    shutil.rmtree(pasted.parent)
    project = read_project(tmp_path / "mine.riskeval")
    assert project.files == (str(tmp_path / "mine data 2.txt"),)
    assert reviewed(project.settings)["tables"]["discrimination"] == expected
    assert (tmp_path / "mine data.txt").read_text() == "somebody else's"


def test_work_is_saved_even_if_the_review_cannot_run(saved, monkeypatch):
    path, settings = saved
    unusable = changed(settings, "roles.outcome", "gone")
    save_project(path, Pipeline(), unusable)
    assert read_project(path).settings == unusable and read_project(path).next_review is None
    monkeypatch.setattr(saving, "frozen_settings", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save_project(path, Pipeline(), settings)
    assert read_project(path).settings == settings


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"format": 2, "saved_by": "9.0"}, "saved by a newer RiskEval (9.0)"),
        ({"saved_by": "99.1", "settings": {"holograms": True}}, "saved by a newer RiskEval (99.1)"),
        ({"settings": {"holograms": True}}, "is damaged. There is no setting called settings.holograms."),
        ({"settings": {}}, "settings.source.files is missing"),
        ({"format": "1"}, "is damaged"),
        ({"sha256": ["a", "b"]}, "one SHA-256 for each"),
        ({"next_review": {"baseline": {"date": ""}}}, "next_review.baseline.file is missing"),
        ({"riskeval": "policy"}, "is not a RiskEval project"),
    ],
)
def test_a_project_that_cannot_be_used_says_why(saved, contents, message):
    edit(saved[0], **contents)
    with pytest.raises(UserError) as refused:
        read_project(saved[0])
    assert message in str(refused.value) and "review.riskeval" in str(refused.value)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b'{"riskeval": "pro'])
def test_another_file_under_the_name_is_refused(tmp_path, content, capsys):
    (tmp_path / "x.riskeval").write_bytes(content)
    assert report(tmp_path / "x.riskeval") == 2
    assert "damaged" in capsys.readouterr().err


def test_no_edit_by_hand_ends_in_anything_but_a_review_or_a_message(tmp_path):
    first = settings_for(loans(400), tmp_path)
    save_project(path := tmp_path / "x.riskeval", pipeline := Pipeline(), next_review(pipeline, first))
    whole = path.read_bytes()

    def places(data, path=()):
        inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
        return [path, *(place for key, value in inner for place in places(value, (*path, key)))]

    values = [None, True, 0, -1, 0.5, 1e308, "", "x", "inf", "nan", [], [[]], ["x"], {}]

    @given(st.sampled_from(places(json.loads(whole))[1:]), st.sampled_from(values))
    def attempt(place, value):
        data = inside = json.loads(whole)
        for key in place[:-1]:
            inside = inside[key]
        inside[place[-1]] = value
        path.write_text(json.dumps(data))
        try:
            assert pipeline.document(read_project(path).settings).analyses
        except UserError as error:
            assert str(error).endswith((".", "?"))

    attempt()


KILLED = """
import os, sys
from riskeval_gui import cli

def stall(descriptor):
    os.ftruncate(descriptor, 100)
    print("writing", flush=True)
    sys.stdin.read()

os.fsync = stall
cli.main(sys.argv[1:])
"""


@pytest.mark.parametrize(
    ("option", "name"), [("--save-project", "review.riskeval"), ("--pdf", "a.pdf"), ("--xlsx", "a.xlsx")]
)
def test_a_process_killed_while_it_writes_leaves_the_old_file_whole(saved, option, name):
    (path, settings), target = saved, saved[0].with_name(name)
    assert report(path, option, target) == 0
    before = target.read_bytes()
    command = [sys.executable, "-c", KILLED, "report", path, option, target, "--model", "other"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        lines = iter(process.stdout.readline, b"")
        assert any(line.strip() == b"writing" for line in lines)
        process.kill()
    assert [part.stat().st_size for part in path.parent.glob(".*.part")] == [100]
    assert target.read_bytes() == before
    assert read_project(path).settings == settings
