"""RiskEval: an offline report builder for credit and fraud models."""

__version__ = "0.1.0"
