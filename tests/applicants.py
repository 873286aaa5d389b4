"""A generated file with features of every kind, healthy or with one planted fault."""

import numpy as np
import pandas as pd

from riskeval_gui.settings.source import Roles, ScoreRole
from tests.portfolios import settings_for

HOME = '=1+1 <b>R&D</b> 违约 č "home"'
FEATURES = ("age", "usage", "late", HOME, "noise")
ROLES = Roles(outcome="bad", scores=(ScoreRole("pd", "riskier"),), sample="sample", date="opened", features=FEATURES)
HOMES = {"Owner": -0.6, "tenant's": 0.3, "=家": 0.7, "Č\\b": 0.0, "boat": 1.0, "tent": 1.0}


def applicants(rows=12_000, seed=1, fault=None):
    """`pd` knows all that matters, except with the fault `blind`."""
    rng = np.random.default_rng(seed)
    month = rng.integers(0, 12, rows)
    late_months = month >= 9
    age, usage = rng.integers(18, 75, rows).astype(float), rng.beta(2, 4, rows).round(3)
    late = np.where(rng.random(rows) < 0.1, rng.integers(1, 9, rows), 0)
    home = rng.choice(list(HOMES), rows, p=[0.4, 0.3, 0.15, 0.11, 0.02, 0.02])
    home_risk = pd.Series(home).map(HOMES).to_numpy()
    if fault == "flip":
        home_risk = np.where(late_months & np.isin(home, ["=家"]), -1.0, home_risk)
    seen = -2.6 + 0.02 * (46 - age) + 0.3 * late + home_risk + 0.5 * rng.normal(size=rows)
    true = 1 / (1 + np.exp(-seen - 3 * (usage - 1 / 3)))
    bad = rng.random(rows) < true
    noise = rng.normal(size=rows).round(2)
    if fault == "leak":
        noise += 5 * bad
    if fault == "jump":
        noise += 1.3 * bad * late_months
    age[rng.random(rows) < 0.06] = -999
    usage[rng.random(rows) < (0.05 + 0.35 * late_months * (fault == "drift"))] = np.nan
    if fault == "drift":
        noise += late_months
    table = pd.DataFrame(
        {
            "id": [f"{row:07}" for row in range(rows)],
            "opened": (np.datetime64("2024-01") + month.astype("timedelta64[M]")).astype("datetime64[D]"),
            "sample": np.where(late_months, "oot", rng.choice(["train", "test"], rows, p=[0.7, 0.3])),
            "pd": (1 / (1 + np.exp(-seen)) if fault == "blind" else true).round(4),
            "bad": pd.Series(bad).astype("Int64"),
            "age": age,
            "usage": usage,
            "late": late,
            HOME: pd.Series(home).mask(rng.random(rows) < 0.05),
            "noise": noise.round(2),
        }
    )
    if fault == "declined":
        table["bad"] = table["bad"].mask(np.log(true) + rng.normal(0, 0.3, rows) > np.log(0.16))
    return table


def settings_of(table, folder, **changes):
    return settings_for(table, folder, ROLES, **changes)
