"""One job for one tool: `python jobs.py JOB ARGUMENT...`. Each peer runs this file in its own environment."""

import json
import statistics
import sys
import time


def seconds(call, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def scored(rows):
    import numpy as np

    rng = np.random.RandomState(1)
    pd = 1 / (1 + np.exp(3.6 - 1.3 * rng.normal(size=int(rows))))
    return rng.random_sample(len(pd)) < pd, pd


def auc_riskeval(rows):
    from riskeval_gui.core.discrimination import measure
    from riskeval_gui.core.ranking import Ranking
    from riskeval_gui.core.tally import Records

    bad, pd = scored(rows)
    return {"RiskEval": seconds(lambda: measure(Ranking(pd, True, Records(bad.view("int8")))), 9)}


def auc_peers(rows):
    from rapidstats.metrics import roc_auc
    from sklearn.metrics import roc_auc_score

    bad, pd = scored(rows)
    return {
        "rapidstats": seconds(lambda: roc_auc(bad, pd), 9),
        "scikit-learn": seconds(lambda: roc_auc_score(bad, pd), 3),
    }


def bootstrap_riskeval():
    from riskeval_gui.core.bootstrap import resample
    from riskeval_gui.core.ranking import Ranking
    from riskeval_gui.core.tally import Records

    bad, pd = scored(100_000)
    return {"RiskEval": seconds(lambda: resample(Ranking(pd, True, Records(bad.view("int8"))), 2000), 3)}


def bootstrap_peers():
    from rapidstats import Bootstrap

    bad, pd = scored(100_000)
    return {"rapidstats": seconds(lambda: Bootstrap(iterations=2000, seed=1).roc_auc(bad, pd), 1)}


def read_workbook(path):
    import pandas as pd

    return {"rows": len(pd.read_excel(path, engine="openpyxl"))}


def evidently(path, folder):
    import evidently as ev
    import pandas as pd
    from evidently.presets import ClassificationPreset

    samples = pd.read_csv(path).groupby("sample")[["bad", "pd"]]
    meaning = ev.DataDefinition(classification=[ev.BinaryClassification(target="bad", prediction_probas="pd")])
    data = {name: ev.Dataset.from_pandas(samples.get_group(name), data_definition=meaning) for name in ("oot", "train")}
    ev.Report([ClassificationPreset()]).run(data["oot"], data["train"]).save_html(f"{folder}/evidently.html")
    return {}


def hscredit(path, folder):
    from types import SimpleNamespace

    import numpy as np
    import pandas as pd
    from hscredit.report import auto_model_report

    inputs = ["pd", "age", "utilisation"]
    # It takes a model rather than a column, so this stands in for one by handing back the file's score.
    model = SimpleNamespace(
        classes_=np.arange(2),
        feature_names_in_=np.array(inputs),
        predict_proba=lambda rows: np.stack([1 - rows["pd"], rows["pd"]], axis=1),
        predict=lambda rows: rows["pd"].round().astype(int).to_numpy(),
    )
    samples = {name: rows for name, rows in pd.read_csv(path).groupby("sample")}  # noqa: C416 (a groupby is no mapping)
    roles = {"target": "bad", "date_col": "opened", "amount_col": "amount", "group_col": "channel"}
    options = {"feature_names": inputs, "date_freq": "M", "excel_path": f"{folder}/hscredit.xlsx", "verbose": False}
    auto_model_report(model, datasets=samples, **roles, **options)
    return {}


def orange(rows):
    """Its threshold line is on the calibration plot, and its costs are on the ROC analysis."""
    import numpy as np
    from AnyQt.QtWidgets import QApplication
    from Orange.data import DiscreteVariable, Domain, Table
    from Orange.evaluation import Results
    from Orange.widgets.evaluate.owcalibrationplot import OWCalibrationPlot
    from Orange.widgets.evaluate.owrocanalysis import OWROCAnalysis

    app, (bad, pd) = QApplication([]), scored(rows)
    data = Table.from_numpy(Domain([], DiscreteVariable("bad", ("0", "1"))), np.empty((len(pd), 0)), bad * 1.0)
    probabilities = np.stack([1 - pd, pd], axis=1)[None]
    results = Results(
        data, row_indices=np.arange(len(pd)), actual=data.Y, predicted=pd.round()[None], probabilities=probabilities
    )
    plot, roc = OWCalibrationPlot(), OWROCAnalysis()
    plot.score, roc.display_perf_line = 3, True
    for widget in (plot, roc):
        widget.set_results(results)
        widget.show()
    steps = iter(range(1, 100))

    def drag():
        plot.line.setPos(next(steps) / 100)
        plot.plotview.viewport().repaint()
        app.processEvents()

    def edit():
        roc.controls.fp_cost.setValue(next(steps) * 10)
        roc.plotview.viewport().repaint()
        app.processEvents()

    app.processEvents()
    return {"drag": seconds(drag, 15), "cost": seconds(edit, 15)}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
