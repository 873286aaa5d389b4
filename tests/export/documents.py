"""Documents that use every block, with the awkward content that real files bring."""

from io import BytesIO

import numpy as np
from PIL import Image

from riskeval_gui.document.blocks import (
    Badge,
    Column,
    Figure,
    Figures,
    Finding,
    Form,
    Heading,
    Link,
    Paragraph,
    Status,
    Table,
)
from riskeval_gui.document.chart import Axis, Chart, CutoffMark, Guide, Series
from riskeval_gui.document.structure import Document, Section, Verdict
from riskeval_gui.i18n import compose
from riskeval_gui.settings.report import Report

HOSTILE = "=1+1 <b>R&D</b> 违约 č"
LONG_NAME = "number_of_credit_enquiries_in_the_last_twelve_months_excluding_own_bank"
CHINESE = "在跨时间样本（OOT）上，模型的区分度良好：“基尼系数”为0.623，与开发样本相当。" * 4
SHARE = Axis("All customers", "share", 0, 1)


def words(text):
    return compose("{text}", text=text)


def section(key, *blocks, **more):
    return Section(key, words(key.capitalize()), blocks, **more)


def document(*sections, **report):
    cover = [(words("Model"), HOSTILE), (words("Date"), "2025-01-31")]
    return Document("Loans PD v7", Report(**report), "2025-01-31", "loans.csv", cover, sections, sections, sections, [])


def logo(style="PNG"):
    picture = BytesIO()
    Image.linear_gradient("L").resize((300, 100)).convert("RGB").save(picture, style)
    return picture.getvalue()


def numbers(rows, columns=4, title="Numbers", **more):
    fields = [Column("name", "Name"), *(Column(f"c{i}", f"Measure {i}", "count") for i in range(columns))]
    cells = [{"name": f"row{n}", **{f"c{i}": 100_000 + n * 100 + i for i in range(columns)}} for n in range(rows)]
    return Table("numbers", title, fields, cells, **more)


def curves(count=2, name="pd"):
    x = np.linspace(0, 1, 800)
    series = [Series(f"{name} {n}", x, x ** (0.3 + n / 12), str(n)) for n in range(count)]
    series.append(Series("", [0, 1], [0, 1], "guide", "dashed"))
    mark = CutoffMark("rejected", ["recall"], 0.25, [0.25**0.3])
    return Chart("cap", "CAP", "The riskiest 25% hold 66%", SHARE, SHARE, series, cutoff=mark)


def months(count, wide=True):
    at = np.arange(count)
    gini = np.where((at == 5) | (at == 7), np.nan, 0.6 + 0.04 * np.sin(at))
    axis = Axis(categories=[f"{2015 + n // 12}-{n % 12 + 1:02}" for n in at])
    series = [Series("Gini", at, gini, kind="trend", low=gini - 0.05, high=gini + 0.05)]
    return Chart(
        "trend", "Gini", "Steady", axis, Axis("Gini", "ratio"), series, [Guide("y", 0.5, label="Floor")], wide=wide
    )


def ranked(count, kind="bars"):
    at, value = np.arange(count), 0.8 / (1 + np.arange(count))
    axis = Axis(categories=[f"{LONG_NAME}_{n}" if n % 3 else f"收入{n}" for n in at])
    bounds = {"low": value * 0.8, "high": value * 1.2} if kind == "points" else {}
    return Chart("iv", "IV", "Strongest first", Axis("IV"), axis, [Series("", value, at, kind=kind, **bounds)])


def charts():
    at, x = np.arange(10), np.geomspace(0.001, 0.3, 10)
    bands = Axis("Band", categories=[f"{low:.3f} – {low * 1.9:.3f}" for low in x])
    bars = [Series("train", at, x, "reference", "bars"), Series("oot", at, x * 1.1, "primary", "bars", x, x * 1.2)]
    log = Axis("Mean PD", "rate", log=True)
    observed = np.r_[0, x[1:]]
    points = [Series("Observed", x, observed, "primary", "points", observed * 0.7, x * 1.4)]
    cutoffs = np.linspace(0, 1, 500)
    cost = [Series("", cutoffs, 3e6 + 9e6 * (cutoffs - 0.1) ** 2)]
    near = [Guide("x", 0.06, 0.14, "Within 2% of the lowest", "near_best")]
    return [
        curves(),
        Chart("cost", "Cost", "Lowest at 0.1", Axis(HOSTILE, low=0, high=0.5), Axis("Cost", "money"), cost, near),
        Chart("bands", "Bad rate", "Falls band by band", bands, Axis("Bad rate", "percent"), bars),
        Chart("reliability", "Reliability", "As expected", log, log, points),
        curves(6, LONG_NAME),
        months(12, wide=False),
        months(36),
        months(120),
        ranked(8, "points"),
        Chart("empty", "Empty", "Nothing to draw", Axis(), Axis(log=True), [Series("none", [], [])]),
        ranked(45),
    ]


def summary(areas=("data", "charts"), sentences=3):
    rows = [
        {"area": key, "status": Badge(status), "evidence": "AUC 0.812; limit ≥ 0.70", "page": Link(key, words(key))}
        for key, status in zip(areas, list(Status) * 4, strict=False)
    ]
    tiles = [Figure("gini", words("Gini"), 0.623, "ratio", "± 0.026", Badge(Status.PASS))]
    tiles += [Figure("saved", words("Saved"), value, "compact", "against accepting all") for value in (3.21e6, None)]
    return section(
        "summary",
        Paragraph(compose("{name!b} {rest}", name=HOSTILE, rest="ranks risk well on the newest sample. " * sentences)),
        Figures(tiles),
        Table("areas", "", [Column(key, key.capitalize()) for key in rows[0]], rows),
        *charts()[:2],
        Heading("Opinion"),
        Form([(words("Adequate"), True), (words("Minor deficiencies"), False)], words("Written by the reviewer.")),
    )


def everything(**report):
    finding = Finding(
        "few_bads", "amber", "Few bads", "Only 12.", "Noise. " * 40, "More data.", Link("data", words("Data"))
    )
    rates = Table(
        "rates",
        "Rates",
        [
            Column("name", HOSTILE),
            Column("rate", "Rate", "rate", bar=True),
            Column("ci", "95%", "rate", interval=("a", "b")),
        ],
        [
            {"name": HOSTILE, "rate": 0.1 + 0.2, "a": 0.25, "b": 0.35, "_tone": "strong"},
            {"name": LONG_NAME, "rate": 0.00004, "a": 0.0, "b": 0.001, "_tone": "muted"},
            {"name": "thin", "rate": np.nan, "why": words("No rows.")},
        ],
        total={"name": "All", "rate": 0.2},
    )
    styles = ("body", "note", "callout", "bullet", "commentary")
    return document(
        summary(),
        section(
            "data",
            *(Paragraph(CHINESE, style) for style in styles),
            rates,
            Heading("Long and wide"),
            numbers(80),
            numbers(3, 30, "Wide"),
            numbers(2, title="Appendix", appendix=True),
            verdict=Verdict(Badge(Status.AMBER), words("Look")),
        ),
        section("charts", *charts()),
        section("findings", finding, Form(signatures=[(words("Reviewer"), HOSTILE), (words("Owner"), "")])),
        **report,
    )
