"""What is wrong with a feature. Leakage explains a drift or a flip, and a drift a flip, so each has one concern."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from riskeval_gui.analyses.parts.checks import WEIGHT, Alarm, Case, alarm
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.tally import Tally
from riskeval_gui.core.woe import sign_changes
from riskeval_gui.document.blocks import Badge, Finding, Status
from riskeval_gui.i18n import Text, listed, sentences, tr
from riskeval_gui.settings.validation import Limits
from riskeval_gui.study.profile import Comparison, Profile
from riskeval_gui.study.scope import sample_name
from riskeval_gui.study.study import Sample

JUMP = 0.15
"""In AUC."""
CLEAR_SIGN = 0.1
"""In WOE, on either side of 0."""
FEWEST_FOR_PSI = 100
SEPARATE_LEAKS = 5

Kind = Literal["leak", "drift", "flip"]
_WORDS: dict[Kind, Text] = {"leak": tr("Leakage?"), "drift": tr("Drift"), "flip": tr("Sign change")}


@dataclass(frozen=True)
class Concern:
    feature: str
    kind: Kind
    raised: Alarm

    @property
    def badge(self) -> Badge:
        return Badge(Status(self.raised.severity), _WORDS[self.kind])


@dataclass(frozen=True)
class Flip:
    place: int
    other: Comparison
    p: float
    sure: bool


def flips(profile: Profile, limits: Limits, features: int) -> list[Flip]:
    tests, found = features * len(profile.filled) * len(profile.others), []
    for other in profile.others:
        for place, p in sign_changes(profile.feature.evidence, other.evidence, CLEAR_SIGN):
            found.append(Flip(place, other, p, _enough(other.bins, limits) and p < limits.significance / tests))
    return found


def concern(profile: Profile, reference: Sample, limits: Limits, features: int) -> Concern | None:
    name, strong, shifts = profile.feature.name, list(_strength(profile, reference, limits)), list(_shifts(profile))
    levels = (limits.leakage_amber, limits.leakage_red)
    flipped = [_flip_case(profile, flip) for flip in flips(profile, limits, features) if flip.sure]
    alarms: list[tuple[Kind, Alarm | None]] = [
        ("leak", alarm(strong, *levels, limits, tests=features * len(strong), doubts=True)),
        ("leak", alarm(list(_jump(profile)), JUMP, math.inf, limits, tests=features)),
        ("drift", alarm(shifts, limits.psi_amber, limits.psi_red, limits, tests=features * len(shifts))),
        ("flip", alarm(flipped, 0, math.inf, limits, tests=1)),
    ]
    concerns = [Concern(name, kind, raised) for kind, raised in alarms if raised]
    return min(concerns, key=lambda one: one.raised.severity == "note", default=None)


def _enough(counted: Tally, limits: Limits) -> bool:
    return bool(min(counted.bad.records.sum(), counted.good.records.sum()) >= limits.thin_bads)


def _strength(profile: Profile, reference: Sample, limits: Limits) -> Iterator[Case]:
    samples: list[tuple[Sample, Estimate, Tally]] = [(reference, profile.feature.auc, profile.reference)]
    for sample, auc, counted in (*samples, *((other.name, other.auc, other.bins) for other in profile.others)):
        seen = tr(
            "On {where}, {feature!b} alone has an AUC of {auc!b:ratio}, with {bads:count} bads in {rows:count} rows.",
            where=on_sample(sample),
            feature=profile.feature.name,
            auc=auc.value,
            bads=float(counted.bad.records.sum()),
            rows=float(counted.known.records.sum()),
        )
        p = auc.p_above(limits.leakage_amber) if _enough(counted, limits) else 1.0
        yield Case(auc.value, p, sample_name(sample), seen)


def _jump(profile: Profile) -> Iterator[Case]:
    if profile.timeline and (jump := profile.jump):
        start = profile.timeline.names[jump.start]
        seen = tr(
            "The link of {feature!b} to the outcome changes abruptly: its AUC is {before!b:ratio} before {start}, and "
            "{after!b:ratio} from then on.",
            feature=profile.feature.name,
            before=jump.before,
            start=start,
            after=jump.after,
        )
        yield Case(abs(jump.after - jump.before), jump.p, start, seen)


def _shifts(profile: Profile) -> Iterator[Case]:
    for name, shift, counted in profile.shifts:
        if rows := float(counted.everybody.records.sum()):
            place = int(shift.contributions.argmax())
            seen = tr(
                "{feature!b} has a PSI of {psi!b:ratio} in {where}, where the bin “{bin}” went from {before:percent} "
                "to {after:percent} of the rows.",
                feature=profile.feature.name,
                psi=shift.psi,
                where=name,
                bin=profile.feature.labels[place],
                before=float(profile.reference.everybody.shares[place]),
                after=float(counted.everybody.shares[place]),
            )
            yield Case(shift.psi, shift.p if rows >= FEWEST_FOR_PSI else 1.0, name, seen)


def _flip_case(profile: Profile, flip: Flip) -> Case:
    before, after = (float(side.woe[flip.place]) for side in (profile.feature.evidence, flip.other.evidence))
    label = profile.feature.labels[flip.place]
    seen = tr(
        "The WOE of the bin “{bin}” of {feature!b} is {before!b:difference} on the reference sample, but "
        "{after!b:difference} on {where}.",
        bin=label,
        feature=profile.feature.name,
        before=before,
        after=after,
        where=on_sample(flip.other.name),
    )
    return Case(abs(after - before), flip.p, tr("“{bin}” in {sample}", bin=label, sample=flip.other.name), seen)


def findings(concerns: Sequence[Concern]) -> list[Finding]:
    """A leak belongs to its feature. Features that drift or flip together have one cause, and so one finding."""
    worst_first = sorted(concerns, key=lambda one: -WEIGHT[one.raised.severity])
    leaks, drifts, flipped = ([one for one in worst_first if one.kind == kind] for kind in _WORDS)
    groups = [[leak] for leak in leaks] if len(leaks) <= SEPARATE_LEAKS else [leaks]
    return [finding(group) for group in (*groups, drifts, flipped) if group]


def finding(group: Sequence[Concern]) -> Finding:
    first, *others = group
    also = tr("So it is with {features}.", features=listed((one.feature for one in others), 8)) if others else None
    raised, n, name = Alarm(first.raised.severity, sentences(first.raised.seen, also)), len(group), first.feature
    if first.kind == "leak":
        return raised.finding(
            "suspected_leakage",
            tr("{n:count} features may give the outcome away", n=n)
            if others
            else tr("{feature} may give the outcome away", feature=name),
            tr(
                "A feature that is filled in or updated after the default makes a model look far better in a review "
                "than it will be on new applicants."
            ),
            tr("Find out when the value is recorded, and whether its source or definition changed."),
            "features" if others else f"feature {name}",
        )
    if first.kind == "drift":
        return raised.finding(
            "feature_drift",
            tr("{n:count} features have shifted", n=n)
            if others
            else tr("The feature {feature} has shifted", feature=name),
            tr("The model now meets other values than those it was built on, or a data feed has changed."),
            tr("See in which month the shift began, and whether the share of missing values moved with it."),
        )
    return raised.finding(
        "woe_sign_change",
        tr("{n:count} features have changed their meaning", n=n)
        if others
        else tr("The feature {feature} has changed its meaning", feature=name),
        tr("A model rewards the bin that was safe, and that bin is now risky, or the other way round."),
        tr("Look for a change in the coding or the credit policy, and consider dropping or rebinning the feature."),
    )
