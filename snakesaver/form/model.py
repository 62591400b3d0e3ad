"""What the form's buttons do, and what it says about the result. It needs no display."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from snakesaver.errors import UserError
from snakesaver.form.draft import Draft
from snakesaver.settings.reading import load, names_in
from snakesaver.settings.saving import leave_example_themes, repair, save
from snakesaver.settings.table import TABLE, Group, Settings

AFTER_UNINSTALLING = "It will no longer start by itself. Your settings and saved games are kept."
PATH = re.compile(r"[/\\]")


class Tone(Enum):
    """How something should strike the reader. It decides the colour."""

    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Action(NamedTuple):
    """What a button says and does."""

    label: str
    run: Callable[[], object]
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Dialog:
    """A message over the form. The first action is the harmless one, which Esc also takes."""

    tone: Tone
    title: str
    lines: Sequence[str] = ()
    actions: Sequence[Action] = ()


class Installation(NamedTuple):
    """How the saver stands with this desktop."""

    installed: bool
    upgradable: bool
    will_start: bool
    sentences: Sequence[str]
    their_timing: str | None = None  # Such as "5 minutes", if another program decides.


class Computer(Protocol):
    """What the form asks of the computer that it runs on. Any of these may raise UserError."""

    def can_install(self) -> bool: ...

    def installation(self, idle_minutes: int) -> Installation: ...

    def install(self, idle_minutes: int) -> object: ...

    def uninstall(self) -> object: ...

    def program_is_gone(self) -> bool: ...

    def open_timing_dialog(self) -> None: ...

    def open_folder(self, folder: Path) -> None: ...

    def show_fullscreen(self, settings: Settings) -> None: ...


class FormModel:
    """The state of the settings window.

    A slow action is left in `pending`, so that the window can show that it is busy first.
    """

    def __init__(
        self, draft: Draft, path: Path, theme_problems: Sequence[str], computer: Computer
    ) -> None:
        self.draft, self._path, self._computer = draft, path, computer
        self._theme_problems = theme_problems
        self.page = Group.LOOK
        self.dialog: Dialog | None = None
        self.pending: Callable[[], None] | None = None
        self.closed = self.program_is_gone = False
        self.refresh()

    def refresh(self) -> None:
        """Look again at the settings file and the desktop, which others may have changed."""
        if self.program_is_gone:
            return
        stored, self._file_problems = load(self._path)
        self.draft.follow_file(stored)
        self._checked_minutes = self.draft.settings.idle_minutes
        try:
            self.installation = self._computer.installation(self._checked_minutes)
        except UserError as error:
            self.installation = Installation(False, False, False, [_sentence(error)])

    @property
    def status_is_stale(self) -> bool:
        """Whether the delay has changed, which decides if the desktop blanks the screen first."""
        return self._checked_minutes != self.draft.settings.idle_minutes

    @property
    def problems(self) -> list[str]:
        return [*self._file_problems, *self._theme_problems]

    @property
    def pages(self) -> list[Group]:
        groups = (group for group in Group if group not in (Group.STARTING, Group.FILE_ONLY))
        return [group for group in groups if self.draft.settings_in(group)]

    def turn_to(self, page: Group) -> None:
        self.page = page

    @property
    def headline(self) -> tuple[str, Tone]:
        """The state of the installation, in a few words."""
        if not self.installation.installed:
            return "Not your screensaver yet", Tone.PLAIN
        if self.installation.upgradable:
            return "An older version is installed", Tone.WARNING
        if not self.installation.will_start:
            return "Installed, but it will not be seen", Tone.WARNING
        return "Snakesaver is your screensaver", Tone.GOOD

    @property
    def status_text(self) -> str:
        return " ".join(each for each in self.installation.sentences if not PATH.search(each))

    @property
    def details_actions(self) -> list[Action]:
        """The way to any sentences that name files, which would clutter the status."""
        lines = self.installation.sentences
        if not any(map(PATH.search, lines)):
            return []
        return [Action("Details", partial(self._report, self.headline[1], "Details", lines))]

    @property
    def install_actions(self) -> list[Action]:
        """Install, Upgrade or Uninstall, as fits. A saver that will not start can be mended too."""
        found, install = self.installation, partial(self._begin, "Installing…", self._install)
        uninstall = Action("Uninstall", self._ask_to_uninstall)
        if not self._computer.can_install():
            return [uninstall] if found.installed else []
        if not found.installed:
            return [Action("Install", install, Tone.GOOD)]
        if found.upgradable:
            return [Action("Upgrade", install, Tone.GOOD)]
        return [uninstall] if found.will_start else [Action("Install again", install), uninstall]

    def restore_defaults(self) -> None:
        self.draft.restore_defaults(names_in(self._path))

    def save_and_close(self) -> None:
        try:
            notes = self._save()
        except UserError as error:
            self._report_failure("Your choices were not saved", error)
            return
        if notes:
            self.dialog = Dialog(Tone.GOOD, "Saved", notes, [Action("Close", self._close)])
        else:
            self._close()

    def ask_to_close(self) -> None:
        """Close, unless that would lose choices."""
        if self.program_is_gone or not self.draft.edited:
            self._close()
            return
        actions = [
            Action("Keep editing", self._dismiss),
            Action("Discard", self._close),
            Action("Save", self.save_and_close, Tone.GOOD),
        ]
        lines = ["Your changes will be lost if you close without saving them."]
        self.dialog = Dialog(Tone.WARNING, "Save your changes?", lines, actions)

    @property
    def fullscreen_action(self) -> Action:
        return Action("Full screen", self._show_fullscreen)

    def _show_fullscreen(self) -> None:
        show = partial(self._computer.show_fullscreen, self.draft.settings)
        self.pending = partial(self._attempt, "The preview could not be shown", show)

    def open_timing_dialog(self) -> None:
        self._attempt("Their settings could not be opened", self._computer.open_timing_dialog)

    def open_folder(self) -> None:
        """Show the settings folder, with a themes.toml in it to start from."""
        leave_example_themes(self._path.parent)
        show = partial(self._computer.open_folder, self._path.parent)
        self._attempt("The folder could not be opened", show)

    def take_picture(self, path: str) -> bool:
        """Make a dropped file the sign, and return whether it can be one. If not, say why."""
        if problem := self.draft.problem_with_picture(path):
            self._report_failure("That cannot be the sign", UserError(problem))
            return False
        self.draft.type_in("sign", path)
        if "solo" not in self.draft.scenes:
            self.draft.choose("scene", "solo")
        self.turn_to(TABLE["sign"].group)
        return True

    def show_problems(self) -> None:
        actions, lines = [Action("Close", self._dismiss)], self.problems
        if self._file_problems:
            mend = partial(self._attempt, "The file was not repaired", self._repair)
            actions.append(Action("Repair", mend, Tone.GOOD))
            lines.append("Repair sets aside what is wrong in the settings file, and keeps a copy.")
        self.dialog = Dialog(Tone.WARNING, "Some lines could not be used", lines, actions)

    def run_pending(self) -> None:
        action, self.pending = self.pending, None
        if action:
            action()

    def _begin(self, title: str, work: Callable[[], None]) -> None:
        self.dialog = Dialog(Tone.PLAIN, title, ["This takes a moment."])
        self.pending = partial(self._attempt, "That did not work", work)

    def _attempt(self, failure: str, work: Callable[[], object]) -> None:
        try:
            work()
        except UserError as error:
            self._report_failure(failure, error)
            self.refresh()

    def _report_failure(self, title: str, error: UserError) -> None:
        self.dialog = Dialog(Tone.BAD, title, [_sentence(error)], [Action("OK", self._dismiss)])

    def _report(
        self, tone: Tone, title: str, lines: Sequence[str], more: Sequence[Action] = ()
    ) -> None:
        done = (
            Action("Close", self._close) if self.program_is_gone else Action("Done", self._dismiss)
        )
        self.dialog = Dialog(tone, title, lines, [done, *more])

    def _save(self) -> list[str]:
        """Write the changes, and return what the user should know about it."""
        if "sign" in self.draft.changes and (problem := self.draft.problem("sign")):
            self.turn_to(TABLE["sign"].group)
            raise UserError(problem)
        backup = save(self._path, self.draft.changes)
        self.draft.mark_saved()
        return [f"The old file had problems, and is kept as {backup}."] if backup else []

    def _repair(self) -> None:
        backup = repair(self._path)
        self.refresh()
        self._report(Tone.GOOD, "Repaired", [f"The old file is kept as {backup}."])

    def _install(self) -> None:
        notes = self._save()
        self._computer.install(self.draft.settings.idle_minutes)
        self.refresh()
        title, tone = self.headline
        self._report(tone, title, [self.status_text, *notes], self.details_actions)

    def _ask_to_uninstall(self) -> None:
        uninstall = partial(self._begin, "Uninstalling…", self._uninstall)
        actions = [Action("Keep it", self._dismiss), Action("Uninstall", uninstall, Tone.BAD)]
        self.dialog = Dialog(Tone.WARNING, "Uninstall Snakesaver?", [AFTER_UNINSTALLING], actions)

    def _uninstall(self) -> None:
        try:
            notes = self._save()  # The window may not be able to stay open afterwards.
        except UserError as error:
            notes = [f"Your latest choices were not saved: {error}."]
        self._computer.uninstall()
        self.program_is_gone = self._computer.program_is_gone()
        self.refresh()
        self._report(Tone.GOOD, "Snakesaver is uninstalled", [AFTER_UNINSTALLING, *notes])

    def _dismiss(self) -> None:
        self.dialog = None

    def _close(self) -> None:
        self.closed = True


def _sentence(error: UserError) -> str:
    text = str(error).removesuffix(".")
    return f"{text[:1].upper()}{text[1:]}."
