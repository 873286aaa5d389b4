"""Changing one feature's bins by hand."""

import math
import re
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QSizePolicy

from riskeval_gui.core.binning import NumberBins
from riskeval_gui.errors import UserError
from riskeval_gui.formats import exact
from riskeval_gui.gui.panes.features.strip import EdgeStrip
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import Button, Card, Label, column, holder, row
from riskeval_gui.gui.widgets.fields import Choice, TextField
from riskeval_gui.gui.widgets.numbers import NumberRule
from riskeval_gui.i18n import Words, tr
from riskeval_gui.settings.scorecard import MOST_EDGES, FeatureBins
from riskeval_gui.study.features import Feature, Slices

OFFERED_CATEGORIES = 1000
_OWN_BIN = -1


class NumbersField(TextField):
    def read(self, typed: str) -> Any:
        # In "1,500, 20,000" and in "20,000" some commas mark thousands, but in "100,200" they part two numbers.
        marks = r"[;，；、\s]+|,(?!\d{3}\b)" if re.search(r"[;，；、\s]", typed.strip()) else r",(?!0\d\d\b)"
        numbers = tuple(sorted({NumberRule(-math.inf).read(part) for part in re.split(marks, typed) if part.strip()}))
        if len(numbers) > MOST_EDGES:
            raise UserError(tr("Type at most {most:count} numbers.", most=MOST_EDGES))
        return numbers

    def write(self, value: Any) -> str:
        return ", ".join(map(exact, value or ()))


class BinEditor(Card):
    """Merging and splitting act on the rows that are selected in the table of bins."""

    def __init__(self, session: Session, table: TableView) -> None:
        super().__init__()
        self._session, self._table = session, table
        self._feature: Feature | None = None
        self.strip = EdgeStrip()
        self.edges = NumbersField(tr("Edges"), tip=tr("A value on an edge belongs to the bin above it."))
        tip = tr("Codes such as -999 that are not amounts. Each gets a bin of its own.")
        self.special = NumbersField(tr("Special values"), width=96, placeholder=tr("none"), tip=tip)
        self.category, self.target = Choice(tr("Move")), Choice(tr("to"))
        for choice in (self.category, self.target):
            choice.combo.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.line.setStretch(1, 1)
        self.merge = Button(tr("Merge"), self._merge, tip=tr("Joins the bins that are selected in the table below."))
        self.split = Button(tr("Split"), self._split, tip=tr("Splits the bins that are selected in the table below."))
        self.reset = Button(tr("Automatic"), self._reset, tip=tr("Gives up your changes to this feature's bins."))
        self._hint = Label(role="note", wrap=True)
        typed = row(self.edges, self.special, spacing=14)
        typed.setStretch(0, 1)
        self._for_numbers = holder(column(self.strip, typed))
        self._for_categories = holder(row(self.category, self.target))
        top = row(self._hint, self.merge, self.split, self.reset)
        top.setStretch(0, 1)
        self.body.addLayout(top)
        self.body.addWidget(self._for_numbers)
        self.body.addWidget(self._for_categories)
        self.strip.edited.connect(self._set_edges)
        self.edges.edited.connect(self._type_edges)
        self.special.edited.connect(self._type_special)
        self.category.edited.connect(self._show_target)
        self.target.edited.connect(self._move_category)
        table.grid.selectionModel().selectionChanged.connect(self._offer)

    def show_feature(self, feature: Feature, slices: Slices | None) -> None:
        if feature is not self._feature:
            self._table.grid.clearSelection()
        self._feature = feature
        self._for_numbers.setHidden(slices is None)
        self._for_categories.setHidden(slices is not None)
        if slices and isinstance(feature.bins, NumberBins):
            self._hint.say(
                tr("The bars are the bad rate of thin slices. Drag an edge; double-click to add or remove one.")
            )
            self.strip.show_slices(slices, feature.bins.edges)
            self.edges.show_value(feature.bins.edges)
            self.special.show_value(feature.bins.special)
        else:
            self._hint.say(tr("Select bins in the table to merge or split them, or move one category."))
            names = [name for group in feature.groups for name in group][:OFFERED_CATEGORIES]
            self.category.offer([(name, name) for name in names])
            self.category.show_value(self.category.value if self.category.value in names else next(iter(names), None))
            self.target.offer([*enumerate(feature.labels[: feature.ordinary]), (_OWN_BIN, tr("a bin of its own"))])
            self._show_target()
        self.reset.setEnabled(self._edit != FeatureBins(feature.name))
        self._offer()

    @property
    def _edit(self) -> FeatureBins:
        return self._session.settings.scorecard.binning.of(self._feature.name if self._feature else "")

    @property
    def _groups(self) -> tuple[tuple[str, ...], ...]:
        return self._feature.groups if self._feature else ()

    def _selected(self) -> list[int]:
        """The ordinary bins among the selected rows."""
        rows, ordinary = self._table.model.rows, self._feature.ordinary if self._feature else 0
        places = {rows[index.row()].get("_bin") for index in self._table.grid.selectedIndexes()}
        return [place for place in range(ordinary) if place in places]

    def _offer(self) -> None:
        self.merge.setEnabled(len(self._selected()) > 1)
        self.split.setEnabled(self._after_split() != self._edit)

    def _apply(self, edit: FeatureBins, name: Words) -> None:
        # An edit changes the IV and so the order, and the page must stay on this feature.
        self._session.look(feature=edit.feature)
        self._session.change("scorecard.binning", self._session.settings.scorecard.binning.edited(edit), name)

    def _set_edges(self, edges: tuple[float, ...]) -> None:
        self._apply(replace(self._edit, edges=tuple(edges)), tr("Change the edges"))

    def _type_edges(self) -> None:
        self._set_edges(self.edges.value)

    def _type_special(self) -> None:
        self._apply(replace(self._edit, special=self.special.value), tr("Special values"))

    def _reset(self) -> None:
        self._apply(FeatureBins(self._edit.feature), tr("Automatic bins"))

    def _merge(self) -> None:
        chosen = self._selected()
        if self._groups:
            edit = self._edit.grouped([name for place in chosen for name in self._groups[place]])
        else:
            edit = replace(self._edit, edges=self.edges.value[: chosen[0]] + self.edges.value[chosen[-1] :])
        self._apply(edit, tr("Merge bins"))

    def _after_split(self) -> FeatureBins:
        """A group falls apart into its categories, and an interval into halves."""
        edit, chosen = self._edit, self._selected()
        if self._groups:
            shared = [self._groups[place] for place in chosen if 1 < len(self._groups[place]) <= MOST_EDGES]
            for name in (name for group in shared for name in group):
                edit = edit.grouped([name])
        elif chosen and (slices := self.strip.slices):
            middles = [edge for place in chosen if (edge := slices.middle(self.edges.value, place)) is not None]
            edit = replace(edit, edges=tuple(sorted((*self.edges.value, *middles)))) if middles else edit
        return edit

    def _split(self) -> None:
        self._apply(self._after_split(), tr("Split bins"))

    def _show_target(self) -> None:
        held = (place for place, group in enumerate(self._groups) if self.category.value in group)
        self.target.show_value(next(held, None))

    def _move_category(self) -> None:
        if self.category.value is not None:
            others = () if self.target.value == _OWN_BIN else self._groups[self.target.value]
            self._apply(self._edit.grouped([*others, self.category.value]), tr("Move a category"))
