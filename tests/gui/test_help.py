"""The guide is complete in both languages, and its worked examples are right."""

import ast
import math
import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QUrl
from scipy import stats
from sklearn import metrics

from riskeval_gui.gui.help.topics import search, topics
from riskeval_gui.gui.help.viewer import Guide
from riskeval_gui.gui.pages import PAGES
from riskeval_gui.settings.report import OWN
from tests.gui.driving import command

SOURCE = Path(__file__).parents[2] / "riskeval_gui"
LANGUAGES = pytest.mark.parametrize("language", ["en", "zh"])


def finding_ids():
    trees = [ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args]
    named = [call.args[0] for call in calls if re.search(r"(^Finding|\.finding)$", ast.unparse(call.func))]
    return {name.value for name in named if isinstance(name, ast.Constant)} | {OWN}


@LANGUAGES
def test_every_finding_has_a_topic_with_an_example_and_every_page_a_topic(language):
    guide, ids = topics(language), finding_ids()
    assert len(ids) > 20 and ids - guide.keys() == set()
    assert [name for name in ids if not re.search("Example|示例", guide[name].body)] == []
    assert {page.name for page in PAGES} - guide.keys() == set()


def test_both_languages_have_the_same_topics_links_and_figures():
    english, chinese = topics("en"), topics("zh")
    assert list(english) == list(chinese)
    for name in english:
        links = [set(re.findall(r"\]\((.*?)\)", guide[name].body)) for guide in (english, chinese)]
        figures = [set(re.findall(r"\d+[.,]\d+|\d+%", guide[name].body)) for guide in (english, chinese)]
        assert links[0] == links[1] and figures[0] == figures[1], name
        assert links[0] <= {f"#{other}" for other in english}


def worked():
    rows = re.findall(r"\| \w \| ([\d.]+) \| (\w+) \|", topics("en")["eight"].body)
    pd, bad = np.array([float(p) for p, _ in rows]), np.array([outcome == "bad" for _, outcome in rows])
    auc, (fpr, tpr, _) = metrics.roc_auc_score(bad, pd), metrics.roc_curve(bad, pd)
    cap = np.trapezoid(np.r_[0, bad.cumsum()] / bad.sum(), dx=1 / len(bad))
    truth, rejected = np.repeat([1, 1, 0, 0], [35, 15, 165, 785]), np.repeat([1, 0, 1, 0], [35, 15, 165, 785])
    size, bads, grade = np.array([400, 300, 200, 100]), np.array([2, 6, 10, 18]), np.array([0.005, 0.02, 0.04, 0.1])
    fit, variation = ((bads - size * grade) ** 2 / (size * grade * (1 - grade))).sum(), stats.variation(size)
    z = ((bad - pd) * (1 - 2 * pd)).sum() / math.sqrt(((1 - 2 * pd) ** 2 * pd * (1 - pd)).sum())

    def divergence(one, other):
        return stats.entropy(one, other) + stats.entropy(other, one)

    return {
        "auc": [auc],
        "gini": [2 * auc - 1],
        "ks": [(tpr - fpr).max()],
        "accuracy_ratio": [(cap - 0.5) / (0.5 - bad.mean() / 2)],
        "bad_rate": [0.05, *stats.binomtest(50, 1000).proportion_ci(method="wilson")],
        "lift": [25 / 100 / 0.05, 35 / 200 / 0.05],
        "average_precision": [metrics.average_precision_score(bad, pd)],
        "partial_auc": [tpr[fpr == 0].max() * 0.1, metrics.roc_auc_score(bad, pd, max_fpr=0.1)],
        "decay": [1 - 0.51 / 0.6, stats.norm.sf((0.85 - 0.811) / 0.035)],
        "difference": stats.norm.interval(0.95, 0.02, 0.005),
        "multiclass": [np.mean([0.9, 0.7, 0.5]), np.average([0.9, 0.7, 0.5], weights=[8, 1, 1])],
        "approval_rate": [1 - rejected.mean(), truth[rejected == 0].mean()],
        "recall": [metrics.recall_score(truth, rejected), rejected[truth == 0].mean()],
        "precision": [metrics.precision_score(truth, rejected), metrics.f1_score(truth, rejected)],
        "accuracy": [metrics.accuracy_score(truth, rejected)],
        "cost": [15 * 5000 + 165 * 200, 35 * 5000 - 165 * 200, 200 / 5200],
        "manual_review": [5 * 0.7 * 5000 - 80 * 20],
        "observed_expected": [bad.sum() / pd.sum()],
        "brier": [metrics.brier_score_loss(bad, pd), metrics.log_loss(bad, pd)],
        "spiegelhalter": [z],
        "jeffreys": [stats.beta.cdf(0.1, 18.5, 82.5), stats.binom.sf(17, 100, 0.1)],
        "hosmer_lemeshow": [fit, stats.chi2.sf(fit, 4)],
        "concentration": [variation, 1 + math.log((variation**2 + 1) / 4) / math.log(4)],
        "psi": [divergence([5, 3, 2], [4, 3, 3]), stats.chi2.ppf(0.99, 2) * 2 / 1000],
        "iv": [divergence([8, 2], [5, 5])],
        "points": [600 + 20 * math.log2(odds / 50) for odds in (100, 19)],
    }


@LANGUAGES
def test_the_bold_results_of_the_examples_are_right(language):
    for name, results in worked().items():
        printed = re.findall(r"\*\*(-?[\d,]+\.?(\d*))(%?)\*\*", topics(language)[name].body)
        assert len(printed) == len(results), name
        for (number, decimals, percent), result in zip(printed, results, strict=True):
            assert number == f"{result * (100 if percent else 1):,.{len(decimals)}f}", name


def test_search_puts_titles_first_and_ignores_link_targets():
    assert search("en", "psi")[0].id == "psi" and search("zh", "倒挂")[0].id == "reversal"
    assert search("en", "#eight") == []


def test_f1_opens_the_topic_of_the_page_and_follows_only_its_own_links(opened, settle):
    opened.session.go("gains")
    command(opened, "help")
    guide = opened.findChild(Guide)
    assert guide.topic == "gains" and guide.contents.currentItem().text() == "Gains"
    assert not guide.text.openLinks()
    for address in ("#lift", "other.md#auc", "auc"):
        guide.text.anchorClicked.emit(QUrl(address))
    assert guide.text.toPlainText().startswith("Lift and the gains table")
    guide.back.click()
    assert guide.topic == "gains"
    guide.search.setText("herfindahl")
    assert guide.topic == "concentration" and guide.contents.count() == 1 and guide.text.extraSelections()
    opened.appearance.choose("language", "zh")
    settle()
    command(opened, "metrics")
    (guide,) = [one for one in opened.findChildren(Guide) if one.isVisible()]
    for name, topic in topics("zh").items():
        guide.go(name)
        shown = guide.text.toPlainText()
        assert shown.startswith(topic.title) and not re.search(r"\*\*|\]\(|\|", shown)
    guide.close()
