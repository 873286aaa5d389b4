"""From a table and its roles to the arrays that the study reads."""

from dataclasses import replace

import numpy as np
import pytest

from riskeval_gui.errors import UserError
from riskeval_gui.loading.assembly import assemble
from riskeval_gui.loading.example import example_settings, is_example, save_pasted
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.loading.reading import read_table
from riskeval_gui.loading.scores import customary_codes, known_order
from riskeval_gui.settings.source import Roles, RowFilter, ScoreRole, Source

LOANS = """pd,bad,channel,date,w,n,exposure
0.9,1,web,2024-01-31,1,2,100
0.8,0,app,2024-02-01,-2,1,
0.4,1,Web,2024-02-15,1,0,300
0.3,0,,2024-03-01,,3,400
0.2,1,app,,2,1,500
0.1,0,web,2024-03-31,2,1,600
"""


def named(labels):
    return [labels.names[code] if code >= 0 else None for code in labels.codes]


def test_a_status_with_many_values(loaded):
    text = "pd,status\n.1,Current\n.2,Late\n.3,Charged Off\n.4,default\n.5,Paid\n"
    portfolio = loaded(text, outcome=" STATUS", bad=("charged off", "Default", "Fraud"), indeterminate=("late",))
    assert portfolio.outcome.tolist() == [0, -2, 1, 1, 0]
    assert (str(portfolio.definition), portfolio.good_values) == (
        "status is Charged Off or default",
        ("Current", "Paid"),
    )
    assert [str(note) for note in portfolio.notes] == ["status is never Fraud."]


@pytest.mark.parametrize(("good_up_to", "outcome"), [(None, [0, 0, 0, 1, 1, -1]), (30, [0, 0, -2, 1, 1, -1])])
def test_days_past_due(loaded, good_up_to, outcome):
    portfolio = loaded("pd,dpd\n.1,0\n.2,30\n.3,89\n.4,90\n.5,400\n.6,\n", bad_from=90, good_up_to=good_up_to)
    assert portfolio.outcome.tolist() == outcome


@pytest.mark.parametrize(
    ("text", "roles", "cause"),
    [
        ("pd,bad\n.1,0\n.2,0\n", {}, "only one class"),
        ("pd,bad\n.1,0\n.2,0\n", {"bad": ("1",), "outcome": "bad"}, "No row is bad"),
        ("pd,bad\n.1,1\n.2,1\n", {}, "is good"),
        ("pd,bad\n,1\nNA,0\n", {"scores": (ScoreRole("pd"),)}, "neither numbers nor grades"),
        ("pd,bad\n.1,1\n.2,0\n", {"scores": (ScoreRole("bad"),), "outcome": "bad"}, "both the outcome and a score"),
        ("pd,bad\n.1,1\n.2,0\n", {"date": "pd", "scores": (ScoreRole("pd"),)}, "does not hold dates"),
        ("pd,bad\n.1,1\n.2,0\n", {"reference": "train"}, "no samples"),
        ("pd,bad\n.1,1\n.2,0\n", {"split_dates": ("2024-01-01",)}, "needs a date"),
        (LOANS, {"weight": "w"}, "weight: w is -2 in row 3"),
        (LOANS, {"count": "pd", "scores": (ScoreRole("n"),)}, "fractional count"),
        (LOANS, {"amount": "channel"}, "does not hold numbers"),
        (LOANS, {"filters": (RowFilter("channel", "=", ("post",)),)}, "No row passes"),
        (LOANS, {"filters": (RowFilter("channel", "<", ("5",)),)}, "numbers or dates"),
        (LOANS, {"sample": "channel", "reference": "post"}, "no sample called post"),
    ],
)
def test_refusals_name_their_cause(loaded, text, roles, cause):
    with pytest.raises(UserError, match=cause) as refused:
        loaded(text, **roles)
    assert refused.value.setting


@pytest.mark.parametrize(
    "order",
    [
        "AAA AA+ AA A- BBB+ BB B CCC D",
        "Aaa Aa1 A3 Baa1 Ba2 B1 Caa Ca C",
        "A1 A2 A10 B1 G5",
        "A+ A A- E",
        "1 2+ 2 2- 3a 3b 10",
        "R1 R2 R10",
    ],
)
def test_known_orders(order):
    assert known_order(sorted(order.split())) == tuple(order.split())


def test_grades_become_their_places(loaded):
    score = loaded("rating,bad\nBB,1\nAAA,0\nNR,0\nbb,1\nA,0\n").scores[0]
    np.testing.assert_array_equal(score.values, [3, 1, np.nan, 3, 2])
    assert (score.direction, len(score.grades)) == ("riskier", 3)


@pytest.mark.parametrize("words", [("Low", "Medium", "High"), ("L", "M", "H"), ("低", "中", "高")])
def test_words_need_an_order(loaded, words):
    text = "risk,bad\n{},0\n{},0\n{},1\n".format(*words)
    for orders in ((), (("risk", words[:2]),)):
        with pytest.raises(UserError) as asked:
            loaded(text, orders=orders)
        assert asked.value.option == "--order"
    score = loaded(text, orders=(("RISK", tuple(word.lower() for word in words)),)).scores[0]
    assert (score.values.tolist(), score.grades, score.direction) == ([1, 2, 3], words, None)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([500, 600, 700, -999, -999, 9999, 9999], (-999, 9999)),
        ([500, 600, 700, -999], ()),
        ([0.1, 0.2, 0.9, -1, -1, np.nan], (-1,)),
        ([300, 600, 900, 999, 999], ()),
        ([-3, -2, -1, -1, 0, 1, 2], ()),
        ([1, 40, 95, 99, 99], ()),
    ],
)
def test_customary_codes(values, codes):
    assert customary_codes(np.array(values, float)) == codes


def test_special_codes_are_guessed_stated_or_refused(loaded):
    text = "score,bad\n500,1\n600,0\n-999,0\n-999,1\n700,0\ninf,0\n"
    guessed, stated, none = (loaded(text, special=special).scores[0] for special in (None, (-999.0, -1.0), ()))
    assert (guessed.special, guessed.special_guessed, guessed.special_rows.tolist()) == ((-999,), True, [2, 3])
    assert (stated.special, stated.special_guessed) == ((-999,), False)
    np.testing.assert_array_equal(none.values, [500, 600, -999, -999, 700, np.nan])


def test_a_stray_word_is_shown_with_its_row(loaded):
    portfolio = loaded("Title\n\npd,bad\n0.1,0\n\nerror,1\n0.3,1\n0.2,0\n")
    assert np.isnan(portfolio.scores[0].values).tolist() == [False, True, False, False]
    assert "“error” in row 6" in str(portfolio.notes[-1])


@pytest.mark.parametrize(
    ("rows", "order"),
    [
        ("oot:01 test:01 Train:01 valid:01", ("Train", "valid", "test", "oot")),
        ("c:03 b:01 a:06 a:06", ("b", "c", "a")),
        ("a:01 b:01 b:01 :01", ("b", "(blank)", "a")),
    ],
)
def test_the_reference_is_first_and_the_latest_last(loaded, rows, order):
    lines = [f"{row.replace(':', ',2024-')},0.{i},{i % 2}" for i, row in enumerate(rows.split())]
    portfolio = loaded("\n".join(["sample,date,pd,bad", *lines]))
    assert (portfolio.samples.names, portfolio.roles.reference) == (order, order[0])
    assert named(portfolio.samples) == [row.split(":")[0] or "(blank)" for row in rows.split()]


def test_a_split_by_date(loaded):
    samples = loaded(LOANS, split_dates=("2024-03-01", "2024-02-01")).samples
    middle = "2024-02-01 – 2024-02-29"
    assert named(samples) == ["< 2024-02-01", middle, middle, "≥ 2024-03-01", "(blank)", "≥ 2024-03-01"]


def test_files_are_samples_matched_by_column_name(tmp_path):
    texts = {"q1.csv": "pd,bad\n0.5,1\n0.1,0\n", "q2.csv": "BAD ;PD\n0;0,25\n", "new.csv": "x\tpd\n1\t7%\n"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    table = read_table(Source(tuple(str(tmp_path / name) for name in texts)))
    portfolio = assemble(table, Roles())
    assert portfolio.scores[0].values.tolist() == [0.5, 0.1, 0.25, 0.07]
    assert (named(portfolio.samples), portfolio.outcome.tolist()) == (["q1", "q1", "q2", "new"], [1, 0, 0, -1])
    assert str(portfolio.notes[0]) == "new has no column bad, so it is blank there."
    assert assemble(table, portfolio.roles).samples.names == ("q1", "q2", "new")
    assert assemble(table, Roles(sample="")).samples is None
    (tmp_path / "other.csv").write_text("a,b\n1,2\n")
    for second, cause in (("other.csv", "in common"), ("q1.csv", "twice")):
        with pytest.raises(UserError, match=cause):
            read_table(Source((str(tmp_path / "q1.csv"), str(tmp_path / second))))


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        (("channel", "=", ("WEB", "")), [0, 2, 3, 5]),
        (("channel", "!=", ("web",)), [1, 3, 4]),
        (("pd", ">=", ("30%",)), [0, 1, 2, 3]),
        (("exposure", "!=", ("100.0",)), [1, 2, 3, 4, 5]),
        (("date", "<", ("2024-03-01",)), [0, 1, 2]),
        (("date", "=", ("2024-02",)), [1, 2]),
    ],
)
def test_filters_account_for_every_row(loaded, rule, rows):
    portfolio = loaded(LOANS, filters=(RowFilter(*rule),), segments=("channel",))
    (left,) = portfolio.left_out
    assert portfolio.table_rows.tolist() == rows
    assert (left.rows + len(rows), left.bads + (portfolio.outcome == 1).sum(), left.bads + left.goods) == (
        6,
        3,
        left.rows,
    )
    assert set(portfolio.segments["channel"].names) == set(named(portfolio.segments["channel"])) - {None}


def test_invalid_weights_and_amounts_can_be_left_out(loaded):
    assert "row 3" in str(loaded(LOANS, amount="exposure").amount_fault)
    portfolio = loaded(LOANS, weight="w", count="n", amount="exposure", skip_invalid=True)
    assert (portfolio.weight.tolist(), portfolio.count.tolist(), portfolio.amount_fault) == ([1, 2, 2], [2, 1, 1], None)
    assert [(left.reason, left.rows, left.goods) for left in portfolio.left_out] == [("invalid_weight", 4, 4)]


def test_features_are_numbers_categories_or_set_aside(loaded):
    rows = [
        f"{i / 100},{i % 2},{i + 1},2024-01-{i % 28 + 1:02},7,word {i},0{i % 3}1,{['1', '2', '3+'][i % 3]},"
        f"{'oops' if i == 5 else -999 if i < 3 else i % 9}"
        for i in range(60)
    ]
    portfolio = loaded("\n".join(["pd,bad,no,born,same,remark,zip,kids,x", *rows]), all_features=True, date="")
    assert list(portfolio.set_aside) == ["no", "born", "same", "remark"]
    assert {name: isinstance(values, Labels) for name, values in portfolio.features.items()} == {
        "zip": True,
        "kids": True,
        "x": False,
    }
    assert portfolio.feature_special == {"x": (-999,)}


def test_class_scores(loaded):
    text = "status,a,b\nlate,.2,.8\nOK,.7,.3\nNULL,.5,.5\n"
    portfolio = loaded(text, outcome="status", bad=("late",), class_scores=(("ok", "a"), ("LATE", "B")))
    assert (named(portfolio.classes), list(portfolio.class_scores)) == (["late", "OK", None], ["OK", "late"])
    assert portfolio.scores[0].name == "b"


def test_changing_one_role_keeps_the_other_columns(opened):
    table = opened(LOANS)
    first = assemble(table, Roles())
    assert assemble(table, replace(first.roles, segments=("channel",))).scores[0].values is first.scores[0].values


def test_the_example_is_always_the_same_and_has_its_flaws():
    settings = example_settings()
    one, other = (assemble(read_table(settings.source), settings.roles) for _ in range(2))
    assert is_example(settings.source)
    assert one.files == other.files
    assert (one.samples.names, len(np.unique(one.dates.astype("datetime64[M]")))) == (("train", "test", "oot"), 24)
    assert (one.scores[1].special, len(one.features), set(one.outcome.tolist())) == ((-999,), 8, {-1, 0, 1})
    broker = np.array(named(one.segments["channel"])) == "broker"
    assert broker[one.samples.codes == 2].mean() > 1.5 * broker[one.samples.codes == 0].mean()


def test_a_pasted_table_is_kept_as_a_file(tmp_path):
    paths = [save_pasted("评分\t违约\r\n600\t是\r\n700\t否\r\n", tmp_path / "pasted") for _ in range(2)]
    assert paths[0] != paths[1]
    assert assemble(read_table(Source((str(paths[1]),))), Roles()).scores[0].values.tolist() == [600, 700]
    with pytest.raises(UserError, match="no table"):
        save_pasted("just a line", tmp_path)
