"""Each metric's name, format and two-sentence explanation, as a table column."""

from dataclasses import replace

from riskeval_gui.document.blocks import Badge, Column, Figure
from riskeval_gui.i18n import Text, Words, tr

SCORE = Column("score", tr("Score"))
SAMPLE = Column("sample", tr("Sample"), blank=tr("all rows"))
ROWS = Column("rows", tr("Rows"), "count")
BADS = Column("bads", tr("Bads"), "count")
GOODS = Column("goods", tr("Goods"), "count")
SHARE = Column("share", tr("Share"), "percent")
STATUS = Column("status", tr("Status"), blank="")
CUTOFF = Column("cutoff_label", tr("Cut-off"), "exact")
BAD_RATE = Column(
    "bad_rate",
    tr("Bad rate"),
    "rate",
    tr("The share of customers who turned out bad. It is what you would get by accepting everybody."),
)
AUC = Column(
    "auc",
    tr("AUC"),
    "ratio",
    tr(
        "The chance that a bad customer gets a riskier score than a good one. 0.5 is a coin toss, and 0.7 to 0.9 is "
        "usual for a credit model."
    ),
)
GINI = Column(
    "gini",
    tr("Gini"),
    "ratio",
    tr("The AUC on a scale where 0 is a coin toss and 1 is perfect. It is twice the AUC, less 1."),
)
KS = Column(
    "ks",
    tr("KS"),
    "ratio",
    tr(
        "The widest gap between the share of bads and the share of goods that one cut-off rejects. 0.3 to 0.6 is usual "
        "for a credit model."
    ),
)
APPROVAL_RATE = Column(
    "approval_rate",
    tr("Approval rate"),
    "percent",
    tr("The share of applicants on the safe side of the cut-off. A stricter cut-off lowers it."),
)
ACCEPTED_BAD_RATE = Column(
    "accepted_bad_rate",
    tr("Bad rate of accepted"),
    "rate",
    tr("The share of accepted customers who turn out bad. It is the bad rate of the book that the cut-off builds."),
)
RECALL = Column(
    "recall",
    tr("Bads caught"),
    "percent",
    tr("The share of all bad customers that the cut-off rejects. It is also called recall or the true-positive rate."),
)
FPR = Column(
    "fpr",
    tr("Goods lost"),
    "percent",
    tr("The share of all good customers that the cut-off rejects. It is also called the false-positive rate."),
)
PRECISION = Column(
    "precision",
    tr("Precision"),
    "percent",
    tr("The share of rejected applicants who really are bad. It is low whenever bads are rare, even for a good model."),
)
F1 = Column(
    "f1",
    tr("F1"),
    "ratio",
    tr("One figure that balances precision and recall. It ignores what each kind of mistake costs."),
)
ACCURACY = Column(
    "accuracy",
    tr("Accuracy"),
    "percent",
    tr(
        "The share of decisions that were right. When bads are rare, accepting everybody scores high too, so always "
        "compare the two."
    ),
)
COST = Column(
    "cost",
    tr("Total cost"),
    "money",
    tr("What the accepted bads and the rejected goods cost together. The best cut-off makes it lowest."),
)
SAVING = Column(
    "saving",
    tr("Saved"),
    "money",
    tr("The cost of accepting everybody, less the cost at this cut-off. It is what using the score is worth."),
)
LIFT = Column(
    "lift",
    tr("Lift"),
    "factor",
    tr("A group's bad rate divided by the overall one. A lift of 3 means three times as many bads as by chance."),
)
PSI = Column(
    "psi",
    tr("PSI"),
    "ratio",
    tr(
        "How far the spread over the bands has moved from the reference sample. Under 0.10 is customarily stable, and "
        "over 0.25 a large shift."
    ),
)
MEAN_PD = Column(
    "mean_pd",
    tr("Mean PD"),
    "rate",
    tr("The average predicted probability of bad. If the probabilities are right, it matches the bad rate."),
)
P_VALUE = Column(
    "p",
    tr("p"),
    "p",
    tr("The chance of a difference this large if there were really none. A small p means that it is hardly luck."),
)


def interval(of: Column, *, minor: bool = False) -> Column:
    """The 95% interval of a column, read from the row's `<id>_low` and `<id>_high`."""
    help_text = tr("The range that holds the true value in 95 samples out of 100. Fewer bads make it wider.")
    bounds = (f"{of.id}_low", f"{of.id}_high")
    return Column(f"{of.id}_interval", tr("95% interval"), of.format, help_text, interval=bounds, minor=minor)


def minor(column: Column) -> Column:
    return replace(column, minor=True)


def tile(
    column: Column, value: float | None, detail: Words = "", badge: Badge | None = None, style: str = ""
) -> Figure:
    assert isinstance(column.title, Text)
    return Figure(column.id, column.title, value, style or column.format, detail, badge, column.help)
