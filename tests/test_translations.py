"""Every text in the source has exactly one Chinese translation, with the same fields."""

from collections import Counter
from pathlib import Path
from string import Formatter

import polib
from babel.messages.extract import extract_from_dir

from riskeval_gui.i18n import catalogue, listed, say, sentences, tr, trn

ROOT = Path(__file__).parent.parent


def templates():
    found = {}
    for path, line, message, *_ in extract_from_dir(ROOT / "riskeval_gui", keywords={"tr": None, "trn": (1, 2)}):
        for template in message if isinstance(message, tuple) else (message,):
            found[template] = f"{path}:{line}"
    return found


def fields(template):
    return {(name, style) for _, name, style, _ in Formatter().parse(template) if name}


def test_no_translation_is_missing():
    chinese = catalogue("zh")
    missing = [
        f"{place}: {text}"
        for text, place in templates().items()
        if text not in chinese or (text.strip() and not chinese[text])
    ]
    assert not missing, "\n".join(missing)


def test_no_translation_is_unused():
    assert sorted(set(catalogue("zh")) - set(templates())) == []


def test_no_text_is_translated_twice():
    entries = Counter(e.msgid for path in ROOT.glob("resources/locale/zh/*.po") for e in polib.pofile(str(path)))
    assert [text for text, times in entries.items() if times > 1] == []


def test_translations_keep_their_fields():
    def counted(template):
        return {field for field in fields(template) if field[0] != "n"}

    assert [text for text, chinese in catalogue("zh").items() if counted(text) != counted(chinese)] == []


def test_arguments_are_never_parsed_or_translated():
    assert say(tr("{name!b} and {n:count}", name="{Pass} <b>", n=1200), "zh") == "{Pass} <b> and 1,200"
    assert say(listed(["Pass", "b"]), "zh") == "Pass、b"


def test_a_chinese_name_gets_no_spaces_in_a_chinese_sentence():
    names = ("pd", "模型分", "模型 分")
    written = [say(tr("The PDs of {score} are too low", score=name), "zh") for name in names]
    assert written == ["pd 的 PD 偏低", "模型分的 PD 偏低", "模型 分的 PD 偏低"]


def test_sentences_and_plurals_follow_the_language():
    assert say(sentences("A.", None, "B."), "en") == "A. B."
    assert say(sentences("甲。", "乙。"), "zh") == "甲。乙。"
    assert [str(trn("{n} cat", "{n} cats", n)) for n in (1, 2)] == ["1 cat", "2 cats"]
