"""The one way from settings to figures, for the window and the command line. Each step keeps its last result."""

import datetime
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar, cast

import pyarrow

from riskeval_gui.document import blocks
from riskeval_gui.document.structure import Document, NotRun, Section
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.i18n import tr
from riskeval_gui.loading.assembly import assemble
from riskeval_gui.loading.portfolio import Portfolio
from riskeval_gui.loading.reading import Table, read_table
from riskeval_gui.review import assembly
from riskeval_gui.review.contents import ANALYSES, NEED_OUTCOMES, SCREEN_ONLY
from riskeval_gui.settings import Settings
from riskeval_gui.study.benchmark import with_benchmarks
from riskeval_gui.study.frozen_card import with_card
from riskeval_gui.study.scope import Focus, Scope
from riskeval_gui.study.study import Study

Value = TypeVar("Value")


class Pipeline:
    """A step that fails or is cancelled leaves what was kept as it was."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def fork(self) -> "Pipeline":
        """One that starts from the same results and goes its own way, for work on another thread."""
        other = Pipeline()
        other._kept = dict(self._kept)
        return other

    def _step(self, name: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        kept = self._kept.get(name)
        if kept is None or kept[0] != key:
            kept = self._kept[name] = (key, compute())
        return cast(Value, kept[1])

    def table(self, settings: Settings, progress: Progress = unwatched) -> Table:
        return self._step("table", settings.source, lambda: read_table(settings.source, progress))

    def portfolio(self, settings: Settings, progress: Progress = unwatched) -> Portfolio:
        card = settings.baseline.card if settings.baseline else None

        def build() -> Portfolio:
            table = self.table(settings, progress)
            return with_card(assemble(table, settings.roles, progress), table, card)

        return self._step("portfolio", (settings.source, settings.roles, card), build)

    def release_table(self) -> None:
        """Frees the file's own cells, which outweigh the portfolio, once no role will change any more."""
        self._kept.pop("table", None)
        pyarrow.default_memory_pool().release_unused()

    def study(self, settings: Settings, progress: Progress = unwatched) -> Study:
        portfolio, true_rate = self.portfolio(settings, progress), settings.strategy.population_bad_rate
        frozen = settings.baseline.scores if settings.baseline else ()
        factors = {kept.score: (kept.bad_factor, kept.good_factor) for kept in frozen}
        key = (portfolio, true_rate, tuple(factors.items()))
        study = self._step("study", key, lambda: Study(portfolio, true_rate, factors))
        asked = (study, settings.scorecard, settings.limits.leakage_amber)
        return self._step("benchmarks", asked, lambda: with_benchmarks(*asked, progress))

    def scope(self, settings: Settings, focus: Focus | None = None, progress: Progress = unwatched) -> Scope:
        return Scope(self.study(settings, progress), settings, focus)

    def page(
        self, name: str, settings: Settings, focus: Focus | None = None, progress: Progress = unwatched
    ) -> Section:
        """One section for the window. The same object comes back until something that it read has changed."""
        return _section(name, self.scope(settings, focus, progress))

    def document(self, settings: Settings, progress: Progress = unwatched, date: str = "") -> Document:
        study, sections = self.study(settings, progress), []
        for done, name in enumerate(ANALYSES):
            progress(done / len(ANALYSES), tr("Running the review"))
            sections.append(_section(name, Scope(study, settings, complete=True)))
        scope = Scope(study, settings, complete=True)
        return assembly.document(scope, settings, sections, date or datetime.date.today().isoformat())


def _section(name: str, scope: Scope) -> Section:
    built: dict[str, tuple[dict[str, object], Section]]
    built = scope.study.memo(("sections", scope.complete), scope.study.scores, dict)
    kept = built.get(name)
    if kept is None or any(scope.parts[part] != value for part, value in kept[0].items()):
        section = (SCREEN_ONLY.get(name) or ANALYSES[name])(scope)
        if name in NEED_OUTCOMES and section.blocks and not scope.study.has_outcomes:
            section = _not_yet(section)
        kept = built[name] = (scope.read, section)
    return kept[1]


def _not_yet(section: Section) -> Section:
    """Pages of dashes would say nothing. The tables stay for scripts, which expect them."""
    tables = [replace(block, appendix=True) for block in section.blocks if isinstance(block, blocks.Table)]
    return Section(section.id, section.title, tables, not_run=[NotRun(section.title, tr("There are no outcomes yet"))])
