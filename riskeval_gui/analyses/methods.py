"""The conventions, settings, limits and input behind the figures, so that a validator can reproduce them."""

from collections.abc import Iterator

from riskeval_gui import __version__
from riskeval_gui.analyses.parts import rows
from riskeval_gui.analyses.parts.wording import costs_note, rule_note
from riskeval_gui.core.bootstrap import REPORT_CELLS
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, Words, compose, listed, sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope, sample_name

_FACT = [Column("name", tr("Setting")), Column("value", tr("Value"))]


def section(scope: Scope) -> Section:
    lead = tr(
        "Tools differ on ties, direction, bins and signs. These are the conventions behind this review, made with "
        "RiskEval {version}.",
        version=__version__,
    )
    blocks: list[Block] = [
        Paragraph(lead),
        *(Paragraph(convention, "bullet") for convention in _conventions(scope)),
        Table("settings", tr("Settings"), _FACT, [{"name": name, "value": value} for name, value in _settings(scope)]),
        _limits(scope),
        Heading(tr("Input")),
    ]
    for file in scope.study.portfolio.files:
        facts: list[rows.Cells] = [
            {"name": tr("File"), "value": file.name},
            {"name": tr("Rows"), "value": compose("{rows:count}", rows=file.rows)},
            {"name": tr("Read as"), "value": file.how_read},
            {"name": "SHA-256", "value": file.sha256},
        ]
        blocks.append(Table("input", tr("Input"), _FACT, facts, header=False))
    return Section("methods", tr("Methods and settings"), blocks)


def _conventions(scope: Scope) -> Iterator[Text]:
    portfolio = scope.study.portfolio
    yield tr(
        "AUC is the chance that a bad is riskier than a good, a tie counting half, with DeLong's interval. Gini is "
        "2 × AUC − 1, and KS the largest gap between the shares of bads and goods rejected."
    )
    yield tr("A score's direction is settled once, and never again per sample, period or segment.")
    yield tr(
        "Where higher is riskier, a score at the cut-off is rejected; where higher is safer, it is accepted. Among "
        "equally good cut-offs, the one that rejects fewest is taken."
    )
    if scope.strategy.costs:
        yield tr(
            "Cost adds up, for each accepted bad, its cost plus the loss rate times its amount; and for each rejected "
            "good, its cost plus the margin times its amount."
        )
    yield tr(
        "Bands are cut on the reference sample and never split a tie. PSI is Σ (actual − expected) × ln(actual / "
        "expected), and an empty band counts as half a record."
    )
    yield tr(
        "Bad rates have Wilson intervals. Bootstrap intervals are stratified, percentile and seeded, and pool a long "
        "ROC curve to {cells:count} cells. By period and segment, KS has a normal interval. KS and savings "
        "are maxima, so the lower end of their intervals allows for that optimism.",
        cells=REPORT_CELLS,
    )
    if any(map(scope.probability, scope.study.scores)):
        yield tr(
            "The Jeffreys and binomial tests are one-sided. Hosmer-Lemeshow has as many degrees of freedom as grades."
        )
    if portfolio.features:
        yield tr("WOE is ln(share of goods / share of bads), and IV is Σ (share of goods − share of bads) × WOE.")
    if scope.study.weighted:
        yield tr("Weights change shares, rates and money, but add no evidence: tests use (Σw)² / Σw² records.")
    yield tr(
        "A statistical finding needs both size and p under {significance}, divided by the number of tests.",
        significance=scope.limits.significance,
    )


def _settings(scope: Scope) -> Iterator[tuple[Text, Words]]:
    study, strategy, banding = scope.study, scope.strategy, scope.validation.banding
    roles, costs = study.portfolio.roles, strategy.costs
    for score in study.scores:
        order = tr("Lowest first: {grades}.", grades=listed(score.data.grades, 40)) if score.data.grades else None
        yield tr("Score"), sentences(score.direction, order)
    columns = (
        (tr("Outcome"), roles.outcome),
        (tr("Sample"), roles.sample),
        (tr("Reference sample"), study.reference and sample_name(study.reference)),
        (tr("Date"), roles.date),
        (tr("Segments"), roles.segments and listed(roles.segments)),
        (tr("Grade"), roles.grade),
        (tr("Id"), roles.id),
        (tr("Amount"), roles.amount),
        (tr("Weight"), roles.weight),
        (tr("Count"), roles.count),
    )
    yield from ((name, value) for name, value in columns if value)
    yield tr("Cut-off"), rule_note(scope)
    if costs:
        yield tr("Costs"), costs_note(Desk(scope))
    if strategy.monthly_volume:
        yield tr("Applicants a month"), compose("{volume:count}", volume=strategy.monthly_volume)
    if strategy.population_bad_rate:
        yield tr("True bad rate"), compose("{rate:rate}", rate=strategy.population_bad_rate)
    methods = {"count": tr("equal counts"), "width": tr("equal widths"), "typed": tr("typed edges")}
    method = tr("kept from the last review") if scope.baseline else methods[banding.method]
    yield tr("Bands"), compose("{bands:count} · {method}", bands=len(scope.edges(scope.score)) + 1, method=method)


def _limits(scope: Scope) -> Table:
    limits = scope.limits
    pairs = (
        (tr("AUC under"), "factor", limits.auc_amber, limits.auc_red),
        (tr("AUC over (suspected leakage)"), "factor", limits.leakage_amber, limits.leakage_red),
        (tr("Gini lost"), "share", limits.decay_amber, limits.decay_red),
        (tr("Gini under"), "factor", limits.gini_floor, None),
        (tr("PSI over"), "factor", limits.psi_amber, limits.psi_red),
        (tr("Observed / expected off by a factor of"), "factor", limits.calibration_amber, limits.calibration_red),
        (tr("Cost above the lowest"), "share", limits.cost_amber, limits.cost_red),
        (tr("Bads or goods in a sample under"), "count", limits.few_bads, None),
    )
    lines: list[rows.Cells] = [
        {"name": name, "amber": amber, "red": red, "_format": style}
        for name, style, amber, red in pairs
        if amber is not None
    ]
    columns = [Column("name", tr("Limit")), Column("amber", tr("Watch"), "number"), Column("red", tr("Act"), "number")]
    return Table("limits", tr("Limits"), columns, lines, note=tr("The limits are customary, not regulatory."))
