"""Generated loan files, healthy or with one planted fault, and the review of one."""

import json

import numpy as np
import pandas as pd

from riskeval_gui import cli
from riskeval_gui.export import json as json_export
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.source import Roles, ScoreRole, Source

ROLES = Roles(
    outcome="bad",
    scores=(ScoreRole("pd"), ScoreRole("points")),
    sample="sample",
    date="opened",
    segments=("channel",),
    id="loan",
    amount="amount",
)


def loans(rows=30_000, seed=1, fault=None):
    """Two years of loans, the last half year out of time. Without a fault, `pd` is the true probability."""
    rng = np.random.default_rng(seed)
    month, signal, noise = rng.integers(0, 24, rows), rng.normal(size=rows), rng.normal(size=rows)
    late, channel = month >= 18, rng.choice(["web", "branch", "broker"], rows)
    signal += 0.8 * late * (fault == "shift")
    strength = {
        "decay": 1 - 0.6 * late,
        "slide": 1 - 0.15 * np.maximum(month - 17, 0),
        "weak": 0.35,
        "segment": 1 - 0.8 * (channel == "broker"),
    }.get(fault, 1.0)
    log_odds = -3.3 + (4 if fault == "leak" else 1.3) * (strength * signal + np.sqrt(1 - strength**2) * noise)
    log_odds += 2 * (fault == "reversal") * (np.abs(signal + 0.68) < 0.15)
    bad = rng.random(rows) < 1 / (1 + np.exp(-log_odds))
    table = pd.DataFrame(
        {
            "loan": np.arange(rows) % (rows * 9 // 10 if fault == "overlap" else rows),
            "opened": (np.datetime64("2024-01") + month.astype("m8[M]")) + rng.integers(0, 28, rows).astype("m8[D]"),
            "sample": np.where(late, "oot", rng.choice(["train", "test"], rows, p=[0.7, 0.3])),
            "channel": channel,
            "amount": rng.integers(10, 300, rows) * 100,
            "pd": (1 / (1 + np.exp(3.3 - 1.3 * signal + 0.7 * (fault == "low")))).round(5),
            "points": (600 - 40 * (signal + rng.normal(0, 0.5, rows))).round().astype(int),
            "bad": (bad & ~((fault == "immature") & (month >= 22) & (rng.random(rows) < 0.9))).astype(int),
        }
    )
    if fault == "backwards":
        table["pd"] = 1 - table["pd"]
    if fault == "special":
        table.loc[::40, "points"] = -999
    if fault == "labels":
        table["points"] = (table["points"] > 570).astype(int)
    return table


def settings_for(table, folder, roles=ROLES, **changes):
    """Keywords name a setting, with two underscores for a dot."""
    table.to_csv(path := folder / "loans.csv", index=False)
    settings = Settings(Source((str(path),)), roles)
    for name, value in changes.items():
        settings = changed(settings, name.replace("__", "."), value)
    return settings


def reviewed(settings):
    return json.loads(json_export.render(Pipeline().document(settings)))


def record(review, table, **keys):
    (found,) = [row for row in review["tables"][table] if all(row[key] == value for key, value in keys.items())]
    return found


def report(*arguments):
    return cli.main(["report", *map(str, arguments)])
