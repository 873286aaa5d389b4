import json
import math
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal, get_args, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.errors import UserError
from riskeval_gui.project import codec, ranges
from riskeval_gui.settings import Settings


@dataclass(frozen=True)
class Inner:
    name: str
    pair: tuple[str, float] = ("", 0.0)


@dataclass(frozen=True)
class Novel:
    """A setting that the codec has never heard of."""

    number: float | None
    count: int
    flag: bool | None
    picture: bytes
    kind: Literal["a", "b"] | None
    either: int | str
    nested: tuple[tuple[Inner, ...], ...]


TEXT = st.text(st.characters(exclude_categories=["Cs"]))
FLOATS = st.floats(allow_nan=False)
INNER = st.builds(Inner, TEXT, st.tuples(TEXT, FLOATS))


def strictly(content):
    return json.loads(content, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


@given(
    st.builds(
        Novel,
        number=st.none() | FLOATS,
        count=st.integers(-(2**63), 2**63),
        either=st.integers(-9, 9) | TEXT,
        nested=st.lists(st.lists(INNER, max_size=2).map(tuple), max_size=2).map(tuple),
    )
)
def test_any_dataclass_comes_back_from_strict_json(value):
    assert codec.decode(Novel, strictly(codec.dumps(codec.encode(value)))) == value


def test_infinity_nan_and_broken_file_names_survive():
    values = (Inner("a\udcff 违约", ("", -math.inf)), Inner("", ("", math.nan)))
    first, second = (codec.decode(Inner, strictly(codec.dumps(codec.encode(value)))) for value in values)
    assert first == values[0] and math.isnan(second.pair[1])


def test_a_missing_setting_takes_its_default():
    assert codec.decode(Settings, {}) == Settings()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"limits": {"psi_amber": "high"}}, 'limits.psi_amber is "high", but must be a number.'),
        ({"limits": {"psi_amber": True}}, "must be a number"),
        ({"limits": {"psi_amber": "nan"}}, "must be at least 0"),
        ({"limits": {"psi_amber": 10**400}}, "must be at least 0"),
        ({"limits": {"psi_ambr": 0.1}}, "There is no setting called limits.psi_ambr."),
        ({"limits": {"psi_amber": 0.3}}, "In limits: The limit to act at, 0.25, is milder"),
        ({"limits": {"auc_amber": 0.55}}, "The limit to act at, 0.6, is milder than the one to watch at, 0.55"),
        ({"limits": {"few_bads": 2.5}}, "must be a whole number"),
        ({"limits": None}, "must be a group of named values"),
        ({"validation": {"banding": {"bands": 0}}}, "validation.banding.bands is 0, but must be from 2 to 100."),
        ({"validation": {"partial_auc": [0.1]}}, "a list of 2 items"),
        ({"validation": {"partial_auc": [0.2, 0.1]}}, "must start below its end"),
        ({"validation": {"period": "year"}}, 'one of "week", "month", "quarter"'),
        ({"strategy": {"population_bad_rate": 1}}, "above 0 and below 1"),
        ({"strategy": {"costs": {"miss": "inf"}}}, "strategy.costs.miss"),
        ({"strategy": {"rule": {"kind": "approve", "value": 80}}}, "a share from 0 to 1"),
        ({"strategy": {"scenarios": [{"name": "x"}]}}, "strategy.scenarios[0].cutoff is missing."),
        ({"roles": {"bad": "1"}}, "must be a list"),
        ({"roles": {"bad": [1]}}, "roles.bad[0] is 1, but must be text in quotes."),
        ({"report": {"final": 1}}, "true or false"),
        ({"report": {"logo": "不是"}}, "Base64"),
    ],
)
def test_a_wrong_value_is_named_with_what_it_should_be(data, message):
    with pytest.raises(UserError) as refused:
        codec.decode(Settings, data)
    assert message in str(refused.value)


def test_every_range_belongs_to_a_setting():
    def kinds(hint):
        inner = get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint)
        return ({hint} if is_dataclass(hint) else set()).union(*map(kinds, inner))

    for kind, allowed in ranges._RANGES.items():
        assert kind in kinds(Settings)
        assert set(" ".join(allowed).split()) <= {field.name for field in fields(kind)}
