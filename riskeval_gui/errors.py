"""Problems that a user can act on, and the way long work reports and stops."""

from collections.abc import Callable

from riskeval_gui.i18n import Text


class UserError(Exception):
    """The input or a choice cannot be used. The text names the cause and the next step.

    `setting` is the field that would settle it, so that the window can show the message beside that
    field; `option` is the same on the command line, which adds it to the message.
    """

    def __init__(self, text: Text, *, setting: str = "", option: str = "") -> None:
        super().__init__(str(text))
        self.text = text
        self.setting = setting
        self.option = option


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[float, Text], None]
"""Called with the share done and what is being done. It may raise `Cancelled`."""


def unwatched(share: float, doing: Text) -> None:
    """The progress callback of work that nobody watches."""
