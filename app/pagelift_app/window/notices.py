"""What went wrong with files, kept in view until it is dismissed."""

from pagelift_app.window import dialogs, look
from pagelift_app.window.banner import Banner

_SHOWN_AT_ONCE = 3


class Notices(Banner):
    def __init__(self) -> None:
        super().__init__()
        self._messages: list[str] = []

    def add(self, message: str) -> None:
        self._messages = [*(other for other in self._messages if other != message), message]
        choices = {self.tr("Dismiss"): self._dismiss}
        if len(self._messages) > _SHOWN_AT_ONCE:
            label = self.tr("Show all {count}").format(count=len(self._messages))
            choices = {label: self._show_all} | choices
        self.say("\n".join(self._messages[-_SHOWN_AT_ONCE:]), look.FAILURE, choices)

    def _dismiss(self) -> None:
        self._messages = []
        self.hide()

    def _show_all(self) -> None:
        dialogs.show_list(
            self, self.tr("Problems"), self.tr("These need attention:"), self._messages
        )
