"""A benchmark scorecard that outlives its data: written down at one review, and applied to the next file."""

from dataclasses import replace

import numpy as np

from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.binning import NumberBins
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.portfolio import Portfolio, ScoreData
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.baseline import FrozenCard, FrozenFeature
from riskeval_gui.study.card import card as fitted_card
from riskeval_gui.study.scope import Scope


def freeze_card(scope: Scope) -> FrozenCard | None:
    if not (card := fitted_card(scope)):
        return None
    features = tuple(
        FrozenFeature(
            one.name,
            one.missing,
            tuple(one.edges),
            tuple(one.points),
            tuple(one.special),
            tuple(one.categories),
            one.unseen,
        )
        for one in card.features
    )
    return FrozenCard(scope.study.scores[0].name, card.base, features)


def with_card(portfolio: Portfolio, table: Table, card: FrozenCard | None) -> Portfolio:
    """From now on the card is the model under review, like a score that came with the file."""
    if card is None:
        return portfolio
    total = np.full(table.rows, float(card.base))
    for feature in card.features:
        total += _points(feature, table.column(feature.name))
    score = ScoreData(card.score, total if portfolio.table_rows is None else total[portfolio.table_rows], "safer")
    return replace(portfolio, scores=(score, *(other for other in portfolio.scores if other.name != card.score)))


def _points(feature: FrozenFeature, column: Column) -> Floats:
    if not feature.points:
        known = {name.strip().casefold(): points for name, points in feature.categories}
        by_label = [
            *(known.get(name.strip().casefold(), feature.unseen) for name in column.labels.names),
            feature.missing,
        ]
        return np.array(by_label, float).take(column.labels.codes)
    if column.kind not in ("number", "empty"):
        text = tr(
            "The scorecard needs numbers in {column!b}, as at the last review. Check the export.", column=column.name
        )
        raise UserError(text, setting="features")
    values, special = column.numbers.values, dict(feature.special)
    codes = NumberBins(feature.edges, tuple(special)).codes(np.where(np.isinf(values), np.nan, values))
    return np.array([*feature.points, *special.values(), feature.missing], float).take(codes)
