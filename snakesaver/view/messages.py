"""Cards that float over the picture for a while: problems, toasts and the list of keys."""

from collections.abc import Sequence

from pygame import Surface

from snakesaver.errors import UserError, complain
from snakesaver.failures import log_failure
from snakesaver.view.drawing.stage import Sprite, Stage

NOTICE_SECONDS = 8
MOST_NOTICES = 4
MOST_REMEMBERED = 100


class Messages:
    def __init__(self) -> None:
        self.now = 0.0
        self.until = 0.0  # No notice or toast is shown after this.
        self._notices: list[str] = []
        self._toast = ""
        self._notices_until = self._toast_until = 0.0
        self._reported: set[str] = set()

    def notify(self, problems: Sequence[str]) -> None:
        """Show problems, below any that are on the screen already."""
        if problems:
            earlier = self._notices if self.now < self._notices_until else []
            self._notices = list(dict.fromkeys([*earlier, *problems]))
            self._notices_until = self.now + NOTICE_SECONDS
            self.until = max(self.until, self._notices_until)

    def report(self, problem: str) -> None:
        """Show a problem and print it, unless that has been done before."""
        if problem not in self._reported and len(self._reported) < MOST_REMEMBERED:
            self._reported.add(problem)
            complain(problem)
            self.notify([problem])

    def report_failure(self, what: str, error: Exception) -> None:
        """Report an exception in one line, and log its traceback."""
        log_failure(error)
        cause = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        self.report(f"{what} failed ({cause})")

    def toast(self, text: str, seconds: float) -> None:
        self._toast, self._toast_until = text, self.now + seconds
        self.until = max(self.until, self._toast_until)

    def sprites(self, stage: Stage, progress: str, help: str | None) -> list[Sprite]:
        card, sprites = stage.lettering.card, []
        if progress:
            sprites.append(_floating(stage, card(progress), 0.5))
        if self.now < self._notices_until:
            lines = self._notices[:MOST_NOTICES]
            if len(self._notices) > MOST_NOTICES:
                lines.append(f"and {len(self._notices) - MOST_NOTICES} more")
            body = "\n".join(lines).replace("\t", " ")
            sprites.append(_floating(stage, card("Needs attention", body), 0.2))
        if self.now < self._toast_until and self._toast:
            title, _, body = self._toast.partition("\n")
            sprites.append(_floating(stage, card(title, body), 0.86))
        if help:
            sprites.append(_floating(stage, card("Keys", help, 1.4), 0.5))
        return sprites


def _floating(stage: Stage, image: Surface, height: float) -> Sprite:
    """Return `image` in the middle of the screen's width, `height` of the way down."""
    spare_width, spare_height = stage.screen[0] - image.width, stage.screen[1] - image.height
    return image, (spare_width // 2, max(0, round(spare_height * height)))
