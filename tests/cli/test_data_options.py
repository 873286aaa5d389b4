import shlex

import pytest

from riskeval_gui.cli import data_options
from riskeval_gui.cli.parser import Parser
from riskeval_gui.errors import UserError
from riskeval_gui.settings import Settings
from riskeval_gui.settings.source import Roles, RowFilter, ScoreRole, Source

PROJECT = Settings(
    Source(("a.csv",), decimal=","),
    Roles("dpd", bad_from=90, scores=(ScoreRole("pd", "riskier", special=(-1,)),), sample="part", reference="dev"),
)


def applied(line, settings=None):
    parser = Parser()
    data_options.add(parser)
    return data_options.apply(parser.parse_args(shlex.split(line)), settings or Settings())


def test_no_option_changes_nothing():
    assert applied("", PROJECT) == PROJECT


def test_every_option_reaches_the_settings():
    settings = applied(
        "--sheet A --sheet B --encoding gbk --separator tab --decimal comma --header-row 0 --date-order day-first "
        "--outcome y --bad -1 --indeterminate 2 --score a:b:SAFER --score c:d --special -999 --special=-1 "
        "--order 'c:d=<5,>=5' --class-score late=p --split-date 2025-01-01 --reference x --date d --segment s "
        "--grade g --id i --amount m --weight w --count n --skip-invalid --feature f --all-features "
        "--filter 'age >= 25' --filter channel!=web,"
    )
    assert settings.source == Source((), ("A", "B"), "gbk", "\t", ",", 0, "day-first")
    assert settings.roles == Roles(
        outcome="y",
        bad=("-1",),
        indeterminate=("2",),
        scores=(ScoreRole("a:b", "safer"), ScoreRole("c:d")),
        special=(-999, -1),
        orders=(("c:d", ("<5", ">=5")),),
        class_scores=(("late", "p"),),
        split_dates=("2025-01-01",),
        reference="x",
        date="d",
        segments=("s",),
        grade="g",
        id="i",
        amount="m",
        weight="w",
        count="n",
        skip_invalid=True,
        features=("f",),
        all_features=True,
        filters=(RowFilter("age", ">=", ("25",)), RowFilter("channel", "!=", ("web", ""))),
    )


def test_options_that_say_none():
    roles = applied("--special none --unweighted --no-score --date '' --bad-from 1 --good-up-to 0").roles
    assert (roles.special, roles.weight, roles.count, roles.scores, roles.date) == ((), "", "", (), "")
    assert (roles.all_features, roles.bad_from, roles.good_up_to) == (True, 1, 0)


def test_an_option_supersedes_what_a_project_says_about_its_role():
    roles = applied("--outcome flag --sample other --special -999", PROJECT).roles
    assert (roles.bad_from, roles.reference, roles.scores) == (None, None, (ScoreRole("pd", "riskier"),))


@pytest.mark.parametrize(
    "line", ["--special x", "--decimal ;", "--header-row x", "--order a", "--filter a", "--unweighted --weight w"]
)
def test_a_mistake_names_its_option(line):
    with pytest.raises(UserError, match=line.split()[0]):
        applied(line)
