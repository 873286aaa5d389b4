"""Optional roles that a column's name points to. They are offered, and never taken without being asked for."""

from dataclasses import dataclass

from riskeval_gui.loading import vocabulary
from riskeval_gui.loading.features import is_id
from riskeval_gui.loading.guessing import columns_named, columns_with_a_role
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Roles

MOST_SEGMENT_COLUMNS, MOST_SEGMENT_VALUES = 2, 40


@dataclass(frozen=True)
class Suggestions:
    segments: tuple[str, ...] = ()
    amount: str = ""
    id: str = ""


def suggest(table: Table, roles: Roles) -> Suggestions:
    """Only for roles that are empty, and only where one column fits."""
    taken = columns_with_a_role(roles) | set(roles.features)

    def named(names: vocabulary.Names) -> list[str]:
        return [name for name in columns_named(table, names) if name not in taken][:20]

    segments = [n for n in named(vocabulary.SEGMENT) if 1 < len(set(table.column(n).seen)) <= MOST_SEGMENT_VALUES]
    amounts = [
        n for n in named(vocabulary.AMOUNT) if vocabulary.LENT.is_exactly(n) and table.column(n).kind == "number"
    ]
    ids = [n for n in named(vocabulary.ID) if n in vocabulary.BORROWER and is_id(table.column(n))]
    return Suggestions(
        () if roles.segments else tuple(segments[:MOST_SEGMENT_COLUMNS]),
        amounts[0] if len(amounts) == 1 and not roles.amount else "",
        ids[0] if len(ids) == 1 and not roles.id else "",
    )
