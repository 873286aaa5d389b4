import pytest

from riskeval_gui.errors import UserError
from riskeval_gui.export import json
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import changed
from riskeval_gui.settings.source import ScoreRole
from riskeval_gui.settings.strategy import Costs, CutoffRule
from riskeval_gui.study.scope import Focus
from tests.portfolios import loans, settings_for

EDITS = [
    ("strategy.costs", Costs(900, 50)),
    ("strategy.rule", CutoffRule("approve", 0.7)),
    ("strategy.costs", Costs(0, 0, 0.6, 0.05)),
    ("validation.banding.bands", 4),
    ("validation.period", "quarter"),
    ("validation.recalibrate", True),
    ("validation.units", (("pd", "percent"),)),
    ("limits.thin_bads", 500),
    ("strategy.population_bad_rate", 0.02),
    ("roles.scores", (ScoreRole("points"), ScoreRole("pd"))),
    ("report.answers.approved_only", True),
]


@pytest.fixture
def settings(tmp_path):
    return settings_for(loans(4000), tmp_path, validation__resamples=100)


def test_no_edit_leaves_a_stale_figure(settings):
    pipeline = Pipeline()
    for path, value in EDITS:
        pipeline.document(settings)
        settings = changed(settings, path, value)
        assert json.render(pipeline.document(settings)) == json.render(Pipeline().document(settings)), path


def test_a_page_is_rebuilt_only_when_something_that_it_read_changes(settings):
    pipeline = Pipeline()
    before = {name: pipeline.page(name, settings) for name in ("calibration", "strategy")}
    moved = changed(settings, "strategy.rule", CutoffRule("fixed", 0.1))
    assert pipeline.page("calibration", moved) is before["calibration"]
    assert pipeline.page("strategy", moved) is not before["strategy"]
    assert pipeline.page("calibration", moved, Focus(sample="train")) is not before["calibration"]


def test_a_failed_step_keeps_what_was_loaded(settings):
    pipeline = Pipeline()
    study = pipeline.study(settings)
    with pytest.raises(UserError, match="nothing"):
        pipeline.study(changed(settings, "roles.outcome", "nothing"))
    assert pipeline.study(settings) is study
