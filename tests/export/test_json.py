import json
import math

import numpy as np

from riskeval_gui.document.blocks import Badge, Finding, Link, Status, Table
from riskeval_gui.document.structure import Document, NotRun, Section
from riskeval_gui.export.json import render
from riskeval_gui.i18n import compose, tr
from riskeval_gui.settings.report import Report


def exported(*blocks, language="en", findings=(), not_run=()):
    section = Section("s", tr("Note"), blocks, not_run=not_run)
    return json.loads(render(Document("", Report(language), "2025-01-31", "a.csv", [], [], [], [section], findings)))


def test_tables_that_share_an_id_are_joined_without_totals_or_private_keys():
    first = Table("t", "", [], [{"n": np.int64(3), "_tone": "muted"}], total={"n": 3})
    second = Table("t", "", [], [{"n": 0.1 + 0.2}], appendix=True)
    assert exported(first, second)["tables"] == {"t": [{"n": 3}, {"n": 0.30000000000000004}]}


def test_cells_are_plain_values_in_the_language_of_the_report():
    row = {
        "a": math.nan,
        "b": -np.inf,
        "c": compose("{n:compact}", n=2e4),
        "d": Badge(Status.RED),
        "e": Link("s", tr("Note")),
        "f": "=1",
    }
    [record] = exported(Table("t", "", [], [row]), language="zh")["tables"]["t"]
    assert record == {"a": None, "b": None, "c": "2 万", "d": "red", "e": "s", "f": "=1"}


def test_findings_and_tests_not_run():
    finding = Finding("few_bads", "amber", "Few", "Only 12.", "Noisy.")
    review = exported(findings=[finding], not_run=[NotRun(tr("Note"), tr("Too few bads"))])
    assert [(f["id"], f["severity"], f["text"]) for f in review["findings"]] == [
        ("few_bads", "amber", "Only 12. Noisy.")
    ]
    assert review["not_run"] == [{"section": "s", "test": "Note", "reason": "Too few bads"}]
    assert (review["format"], review["date"], review["source"]) == (1, "2025-01-31", "a.csv")
