"""The window's language, and text in the three forms that Qt takes it. Users' text stays text in all of them."""

import re
from html import escape

from riskeval_gui.formats import Language
from riskeval_gui.i18n import Words, say

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "中文"}
_AFTER_SIGN = re.compile(r"(?:(?<=[≥≤])|(?<=&[lg]t;)) (?=-?\d)")
"""A line must not end between a sign and its number."""
_language: Language = "en"


def language() -> Language:
    return _language


def use_language(chosen: Language) -> None:
    global _language
    _language = chosen


def plain(words: Words) -> str:
    return say(words, _language)


def literal(words: Words) -> str:
    """For a button, tab or menu, where a lone ampersand would vanish."""
    return plain(words).replace("&", "&&")


def rich(words: Words) -> str:
    """For a tooltip or a rich label: escaped, with its bold parts and line breaks."""
    runs = [(words, False)] if isinstance(words, str) else words.runs(_language)
    body = "".join(f"<b>{escape(piece)}</b>" if bold else escape(piece) for piece, bold in runs)
    body = _AFTER_SIGN.sub("\N{NO-BREAK SPACE}", body)
    return f'<qt><span style="white-space: pre-wrap">{body}</span></qt>' if body else ""
