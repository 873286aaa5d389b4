"""Points, the master scale, and the benchmarks built from the features."""

from riskeval_gui.analyses.scorecard import benchmark, scale
from riskeval_gui.document.blocks import Block, Heading, Paragraph
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import tr
from riskeval_gui.study.card import built, card
from riskeval_gui.study.scaling import probability_of
from riskeval_gui.study.scope import Scope

BENCHMARK = Heading(tr("Benchmark"))
"""The window splits the section here."""


def section(scope: Scope) -> Section:
    blocks: list[Block] = []
    skipped = []
    if probability := probability_of(scope, scope.score):
        blocks += [Paragraph(scale.describe(scope, probability))]
        blocks += [scale.points_table(scope, probability), scale.master_scale(scope, probability)]
    else:
        reason = tr("No rising curve links {score} to the bad rate", score=scope.score.name)
        skipped.append(NotRun(tr("Points and master scale"), reason))
    made = built(scope)
    if made and (made.scores or not scope.complete):
        blocks += [BENCHMARK, *benchmark.blocks(scope, made)]
    elif made and made.obstacle:
        skipped.append(NotRun(tr("Benchmark"), made.obstacle, "features"))
    elif scope.complete and scope.study.portfolio.features:
        skipped.append(NotRun(tr("Benchmark"), tr("It was not asked for"), "benchmark"))
    return Section("scorecard", tr("Scorecard"), blocks, not_run=skipped, card=card(scope) if scope.complete else None)
