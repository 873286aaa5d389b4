"""Everything that the window shows at once for one set of settings, worked out on a worker."""

from dataclasses import dataclass, replace

from riskeval_gui.analyses.parts import wording
from riskeval_gui.document.structure import Section
from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.i18n import Words, sentences, tr
from riskeval_gui.loading.portfolio import Portfolio
from riskeval_gui.loading.table import Table
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.strategy import EXAMPLE_COSTS, Costs
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Focus, Scope
from riskeval_gui.study.study import Sample, Study


@dataclass(frozen=True, eq=False)
class State:
    """The steps that succeeded, in order; `error` says why the next one did not."""

    settings: Settings
    focus: Focus
    pipeline: Pipeline
    """This state's own, so that a slow job on it cannot evict the steps of a later one. For workers only."""
    table: Table | None = None
    portfolio: Portfolio | None = None
    study: Study | None = None
    sample: Sample = None
    """The one in focus, of those that the data has."""
    example_costs: Costs = EXAMPLE_COSTS
    """Those that suit this data, known even while the user's own are in force."""
    desk: Desk | None = None
    status: Words = ""
    rule_note: Words = ""
    overview: Section | None = None
    """Made at once while it is the page in view, so that an edit reaches its charts in the same frame."""
    error: UserError | None = None

    def section(self, name: str, progress: Progress = unwatched) -> Section:
        return self.pipeline.page(name, self.settings, self.focus, progress)

    def scope(self) -> Scope:
        return self.pipeline.scope(self.settings, self.focus)


def _rule_note(scope: Scope) -> Words:
    """There is one cut-off rule for all scores, which nobody would guess while looking at a challenger."""
    note, champion = wording.rule_note(scope), scope.study.scores[0]
    if scope.score is champion:
        return note
    shared = tr(
        "Moving it also moves that of {champion!b}, now {cutoff!b}, to the same approval rate.",
        champion=champion.name,
        cutoff=champion.write(scope.cutoff(champion)),
    )
    return sentences(note, shared)


def work_out(pipeline: Pipeline, settings: Settings, focus: Focus, page: str, progress: Progress) -> State:
    state = State(settings, focus, pipeline)
    try:
        state = replace(state, table=pipeline.table(settings, progress))
        state = replace(state, portfolio=pipeline.portfolio(settings, progress))
        scope = pipeline.scope(settings, focus, progress)
        state = replace(state, study=scope.study, sample=scope.sample, status=wording.status_line(scope))
        state = replace(state, example_costs=pipeline.scope(changed(settings, "strategy.costs", None), focus).costs)
        state = replace(state, desk=Desk(scope), rule_note=_rule_note(scope))
        if page == "overview":
            state = replace(state, overview=state.section(page))
    except UserError as error:
        state = replace(state, error=error.with_traceback(None))
    return replace(state, pipeline=pipeline.fork())
