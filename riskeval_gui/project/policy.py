"""A house policy: the limits that findings are raised at, as a file that a team shares."""

from dataclasses import dataclass
from pathlib import Path

from riskeval_gui.project import codec, envelope
from riskeval_gui.settings.validation import Limits


@dataclass(frozen=True)
class _Policy:
    limits: Limits


def policy_bytes(limits: Limits) -> bytes:
    return envelope.seal("policy", codec.encode(_Policy(limits)))


def read_policy(path: Path) -> Limits:
    """A limit that the file leaves out is the customary one."""
    return envelope.unseal(path, "policy", lambda contents: codec.decode(_Policy, contents)).limits
