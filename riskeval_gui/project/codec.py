"""Frozen dataclasses to and from strict JSON, by their type hints, so that a new setting needs no code here."""

import base64
import json
import math
import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, Words, compose, listed, tr
from riskeval_gui.project.ranges import Range, check, range_of

Kind = TypeVar("Kind")
_NOT_FINITE = ("inf", "-inf", "nan")
"""JSON has no such numbers, so they are written as text."""
_SHOWN = 40


def encode(value: object) -> Any:
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, float) and not math.isfinite(value):
        return str(float(value))
    return value


def decode(kind: type[Kind], data: object, place: str = "") -> Kind:
    """A field that the data lack takes its default. `place` is what messages call the data."""
    return cast(Kind, _decode(kind, data, place, None))


def _decode(hint: Any, data: object, place: str, allowed: Range | None) -> object:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _either(inner, data, place, allowed)
    if origin is Literal:
        if not any(data == option and type(data) is type(option) for option in inner):
            raise _wrong(place, data, tr("one of {options}", options=listed(map(json.dumps, inner))))
        return data
    if origin is tuple:
        return _items(inner, data, place, allowed)
    if is_dataclass(hint):
        return _record(hint, data, place)
    if hint in (float, int):
        return _number(hint, data, place, allowed)
    if hint is bytes:
        try:
            return base64.b64decode(data, validate=True)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise _wrong(place, data, "Base64") from None
    if not isinstance(data, hint):
        raise _wrong(place, data, tr("true or false") if hint is bool else tr("text in quotes"))
    return data


def _either(options: tuple[Any, ...], data: object, place: str, allowed: Range | None) -> object:
    if data is None and NoneType in options:
        return None
    *others, last = (option for option in options if option is not NoneType)
    for option in others:
        try:
            return _decode(option, data, place, allowed)
        except UserError:
            continue
    return _decode(last, data, place, allowed)


def _items(hints: tuple[Any, ...], data: object, place: str, allowed: Range | None) -> tuple[object, ...]:
    if not isinstance(data, list):
        raise _wrong(place, data, tr("a list"))
    if hints[-1] is Ellipsis:
        hints = hints[:1] * len(data)
    if len(hints) != len(data):
        raise _wrong(place, data, tr("a list of {items:count} items", items=len(hints)))
    pairs = enumerate(zip(hints, data, strict=True))
    return tuple(_decode(hint, item, f"{place}[{index}]", allowed) for index, (hint, item) in pairs)


def _record(kind: Any, data: object, place: str) -> object:
    if not isinstance(data, dict):
        raise _wrong(place, data, tr("a group of named values"))
    hints, within = _hints(kind), f"{place}." if place else ""
    if unknown := [name for name in data if name not in hints]:
        raise UserError(tr("There is no setting called {name!b}.", name=within + unknown[0][:_SHOWN]))
    for field in fields(kind):
        if field.name not in data and field.default is MISSING and field.default_factory is MISSING:
            raise UserError(tr("{name!b} is missing.", name=within + field.name))
    record = kind(**{name: _decode(hints[name], data[name], within + name, range_of(kind, name)) for name in data})
    try:
        check(record)
    except UserError as error:
        raise UserError(tr("In {name!b}: {fault}", name=place, fault=error.text)) from None
    return record


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _number(kind: type, data: object, place: str, allowed: Range | None) -> float:
    wanted = tr("a whole number") if kind is int else tr("a number")
    if isinstance(data, bool) or not (isinstance(data, int | float) or data in _NOT_FINITE):
        raise _wrong(place, data, wanted)
    # By way of text, an integer too large for a float becomes infinite instead of raising.
    value = float(str(data))
    if kind is int and not value.is_integer():
        raise _wrong(place, data, wanted)
    if allowed and not allowed.holds(value):
        raise _wrong(place, data, allowed.words)
    return int(cast(float, data)) if kind is int else value


def _wrong(place: str, data: object, wanted: Words) -> UserError:
    found = json.dumps(data, ensure_ascii=False)
    shown: Text = compose("{start}…" if len(found) > _SHOWN else "{start}", start=found[:_SHOWN])
    return UserError(tr("{name!b} is {found}, but must be {wanted}.", name=place, found=shown, wanted=wanted))


def difference(base: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """What `patched` needs to turn one encoded value into the other."""
    return {
        name: difference(base[name], value) if isinstance(value, dict) and isinstance(base[name], dict) else value
        for name, value in other.items()
        if value != base[name]
    }


def patched(base: object, patch: object) -> object:
    if isinstance(base, dict) and isinstance(patch, dict):
        return base | {name: patched(base.get(name), value) for name, value in patch.items()}
    return patch


def dumps(data: object) -> bytes:
    """Readable and easy to compare: indented, with Chinese as Chinese."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, indent=2)
    # A file name that is not valid UTF-8 holds lone surrogates, which only an escape can carry.
    return re.sub("[\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", f"{text}\n").encode()
