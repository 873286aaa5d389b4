"""One table, saved in any mix of forms, gives the same review."""

import json
from datetime import date, timedelta
from decimal import Decimal
from functools import cache

import numpy as np
import openpyxl
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from riskeval_gui.export.json import render
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings
from riskeval_gui.settings.source import Roles, Source
from riskeval_gui.settings.strategy import Costs, Strategy

NAMES = ["loan_id", "date", "sample", "region", "amount", "pd", "bad"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


@cache
def loans():
    rng = np.random.default_rng(5)
    rows = []
    for i in range(120):
        pd = Decimal(int(rng.integers(1, 6000))) / 10_000
        day = date(2024, 1, 1) + timedelta(int(rng.integers(0, 120)))
        amount = Decimal(int(rng.integers(50_000, 5_000_000))) / 100
        bad = None if i % 31 == 7 else bool(rng.random() < pd)
        region = ["NA", "None", "华东地区"][i % 3]
        rows.append([f"{i:04}", day, "test" if i % 4 else "train", region, amount, None if i % 23 == 5 else pd, bad])
    return rows


DATES = [
    date.isoformat,
    *(lambda day, form=form: day.strftime(form) for form in ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d")),
    lambda day: f"{day.day:02}{('JAN', 'FEB', 'MAR', 'APR')[day.month - 1]}{day.year}",
    lambda day: f"{day.year}年{day.month}月{day.day}日",
    lambda day: str((day - date(1899, 12, 30)).days),
]
SHARES = [
    str,
    lambda share: f"{share * 100}%",
    "{:>12}".format,
    lambda share: str(share).translate(FULL_WIDTH),
    "{:E}".format,
]
MONEY = [str, "{:,.2f}".format, "${:,.2f}".format, "{:,.2f} €".format]
OUTCOMES = [("0", "1"), ("0.0", "1.0"), ("false", "TRUE"), ("No", "yes"), ("good", "Bad"), ("好", "坏"), ("否", "是")]


@st.composite
def written(draw, rows):
    """The rows as text, with the clutter of a report around them."""
    day, share, money, outcome = (draw(st.sampled_from(forms)) for forms in (DATES, SHARES, MONEY, OUTCOMES))
    blank = draw(st.sampled_from(["", ".", "NA", "NULL", "#N/A"]))
    marks = draw(st.sampled_from([{}, str.maketrans(".,", ",."), str.maketrans(".,", ", ")]))
    body = [
        [
            *(loan, day(on), sample, region, money(amount).translate(marks)),
            blank if pd is None else share(pd).translate(marks),
            blank if bad is None else outcome[bad],
        ]
        for loan, on, sample, region, amount, pd, bad in rows
    ]
    if draw(st.booleans()):
        body.insert(draw(st.integers(0, len(body))), [])
    above = draw(st.sampled_from([[], [["Scored loans"], []], [["Run on:", "2024-05-01"], ["Model", "v3"], []]]))
    units = draw(st.sampled_from([[], [["", "", "", "", "(EUR)", "%", "0/1"]]]))
    below = draw(st.sampled_from([[], [["Total", "", "", "", "1", "", "9"]], [[], ["Source: the warehouse"]]]))
    return [*above, NAMES, *units, *body, *below]


def save_text(path, grid, draw):
    separator, end = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    always, trailing = draw(st.booleans()), draw(st.sampled_from(["", separator]))
    lines = [separator.join(f'"{c}"' if always or separator in c else c for c in row) + trailing for row in grid]
    first = draw(st.sampled_from([[], [f"sep={separator}"]]))
    path.write_bytes(end.join(first + lines).encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]))))


def save_workbook(path, grid, draw):
    book, margin = openpyxl.Workbook(), [None] * draw(st.integers(0, 2))
    for place, row in enumerate(grid):
        side = [None] * (len(NAMES) + 1 - len(row)) + ["Gini", 0.5] if place in (9, 10) else []
        book.active.append([*margin, *row, *side])
    book.save(path)


def stored(rows):
    return [[float(cell) if isinstance(cell, Decimal) else cell for cell in row] for row in rows]


def review(path):
    roles = Roles(segments=("region",), id="loan_id", amount="amount")
    settings = Settings(Source((str(path),)), roles, Strategy(costs=Costs(loss_rate=0.6, margin=0.1)))
    tables = json.loads(render(Pipeline().document(settings)))["tables"]
    return {name: tables[name] for name in ("exclusions", "discrimination", "cutoff", "gains", "periods", "segments")}


def save_parquet(path, rows):
    parquet.write_table(pa.table(dict(zip(NAMES, map(list, zip(*rows, strict=True)), strict=True))), path)


@cache
def expected(folder):
    save_parquet(folder / "plain.parquet", stored(loans()))
    return review(folder / "plain.parquet")


@given(st.data())
def test_any_form_gives_the_same_review(tmp_path, data):
    kind = data.draw(st.sampled_from(["text"] * 5 + ["text in a workbook", "workbook", "parquet"]))
    path = tmp_path / "loans"
    if kind == "text":
        save_text(path, data.draw(written(loans())), data.draw)
    elif kind == "parquet":
        save_parquet(path, loans())
    else:
        save_workbook(path, [NAMES, *stored(loans())] if kind == "workbook" else data.draw(written(loans())), data.draw)
    assert max(record["rows"] for record in expected(tmp_path)["discrimination"]) == 111
    assert review(path) == expected(tmp_path)
