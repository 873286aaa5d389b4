"""A challenger and the champion, ranked on the rows that have both."""

from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.comparison import paired_difference
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample, Study


@dataclass(frozen=True, eq=False)
class Pair:
    champion: Ranking
    challenger: Ranking
    difference: Estimate


def pair(study: Study, challenger: Score, sample: Sample) -> Pair:
    champion = study.scores[0]

    def build() -> Pair:
        rows = study.rows(sample)
        missing, lacking = (np.isnan(score.values[rows]) for score in (champion, challenger))
        rankings = [study.ranking(score, sample) for score in (champion, challenger)]
        if (missing != lacking).any() or rankings[0].bad.rows is None:
            common = np.arange(len(champion.values), dtype=np.int32)[rows][~(missing | lacking)]
            # Both take the champion's reweighting, so that their totals and money can be subtracted.
            records = study.records(champion).take(common)
            rankings = [Ranking(s.values[common], s.riskier, records, aligned=True) for s in (champion, challenger)]
        return Pair(rankings[0], rankings[1], paired_difference(rankings[1], rankings[0], len(missing)))

    return study.memo(("pair", challenger.name, sample), (champion, challenger), build)
