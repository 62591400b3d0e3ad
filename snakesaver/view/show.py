"""Game after game, with fades between them and messages over them. Every host shows this."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pygame import Rect, Surface

from snakesaver import memory
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.view.composition import Composition, Contents
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS
from snakesaver.view.fade import Fade
from snakesaver.view.messages import Messages
from snakesaver.view.playback import Playback
from snakesaver.view.programme import Programme
from snakesaver.view.scenes.base import Context
from snakesaver.view.steps import Step

if TYPE_CHECKING:
    from snakesaver.view.span.arrangement import Span

# All in seconds.
LONGEST_FRAME = 1.0  # Any more, as after a suspend, are not made up.
LATEST_FRAME = 0.25  # Nor is more than this beyond the rest that the show asked for.
RETRY_SECONDS = 0.5  # After an exception.
REFIT_SECONDS = 0.5  # How long a window's size must hold still before it gets a new board.
HUD_SECONDS = 1.0
SAVE_SECONDS = 8
TOAST_SECONDS = 1.5
UNATTENDED_AFTER = 3
DIM_AFTER_PAUSED = 30
SHORTEST_STAY, LONGEST_STAY = 60, 150  # Between two moves of the board and the HUD.

DIMMED = 0.3


class Show:
    """Call `advance` and then `draw` for each frame, and `close` at the end. None of them raises.

    `board` replaces the one that would fit the screen. `folder` holds the user's themes. Each
    `monitor` opens differently, and if it `resumes`, its solo game is read and saved. A `preview`
    saves nothing, and skips the start of every solo game instead of only the first.
    """

    def __init__(
        self,
        settings: Settings,
        screen: tuple[int, int],
        seed: int,
        skip_to: float = 0,
        *,
        board: Board | None = None,
        folder: Path | None = None,
        monitor: int | None = None,
        resumes: bool = True,
        preview: bool = False,
        span: "Span | None" = None,
    ) -> None:
        self.paused = False
        self.help: str | None = None
        self.touches = 0  # How often the user has changed something.
        self.playback: Playback | None = None  # None between an exception and the next game.
        self.composition: Composition | None = None
        self.step_on_screen: Step[Any] | None = None  # Only while frames are drawn ahead of it.
        resumes = resumes and monitor is not None and not preview
        self._context = Context(
            settings, screen, seed, skip_to, board, monitor or 0, resumes, preview, span
        )
        self.programme = Programme(self._context, folder)
        self._messages, self._fade = Messages(), Fade()
        self._arrangement = 0 if preview else seed % 1000
        self._now = self._touched_at = self._moved_at = self._saved_at = self._failed_at = 0.0
        self._chores_at = self._rest = 0.0
        self._resized_at: float | None = None
        self._start_game()

    @property
    def settings(self) -> Settings:
        return self._context.settings

    @property
    def speed(self) -> int:
        """The speed in force, as a number even if the setting is "auto"."""
        return self.playback.scene.speed if self.playback else self.settings.fixed_speed

    @property
    def is_steady(self) -> bool:
        """Whether a game is simply playing, with nobody at the keys."""
        if not self._fade.is_still or self.paused or self.help:
            return False
        if self.composition and self.composition.spans:
            return False
        playback = self.playback
        is_playing = playback is not None and playback.is_playing and not playback.scene.is_waiting
        return is_playing and self._now >= self._touched_at + UNATTENDED_AFTER

    def change(self, **changes: Any) -> None:
        """Change settings. Those that shape a game take effect from the next one."""
        self._context.settings = replace(self.settings, **changes)
        self._touch()

    def toast(self, text: str, seconds: float = TOAST_SECONDS) -> None:
        """Show a short message. Any lines after the first are in smaller print."""
        self._messages.toast(text, seconds)
        self._touch()

    def notify(self, problems: Sequence[str]) -> None:
        self._messages.notify(problems)

    def next_game(self) -> None:
        """Fade to a new game. The one abandoned is not counted."""
        self._fade.leaving, self.paused = True, False
        self._touch()

    def next_scene(self) -> None:
        self.programme.change_scene()
        self.next_game()
        self.toast(f"Scene: {self.programme.scene_name}")

    def next_theme(self) -> None:
        self.change(theme=self.programme.following_theme())
        self.toast(f"Theme: {self.settings.theme}")

    def next_strategy(self) -> None:
        self.change(strategy=self.programme.following_player())
        if self.programme.scene_name == "solo":
            self.next_game()
        self.toast(f"Solo strategy: {self.settings.strategy}")

    def explain(self) -> None:
        """Show the thinking behind the next decision."""
        self._touch()
        with self._surviving():
            if not (self.playback and self.playback.explain()):
                self.toast("Nothing to explain")

    def step_once(self) -> None:
        """Pause, and move on by one step."""
        self.paused = True
        self._touch()
        with self._surviving():
            if self.playback:
                self.playback.step_once()

    def invalidate(self) -> None:
        """Note that the screen has lost its picture."""
        if self.composition:
            self.composition.stage.invalidate()

    def close(self) -> None:
        if self.playback and self.step_on_screen:
            self.playback.scene.shown(self.step_on_screen)
        for scene in self.programme.scenes.values():
            try:
                scene.close()
            except Exception as error:
                self._report(error)
        self._pass_on_notices()

    def rest(self) -> float:
        """Return the seconds for which the picture will stay as it was last drawn."""
        return self._rest

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME, self._rest + LATEST_FRAME)
        self._now = self._messages.now = self._now + seconds
        playback = self.playback
        if playback is None:
            if self._now >= self._failed_at + RETRY_SECONDS:
                self._start_game()
            return
        self._fade.leaving |= playback.finished
        self._fade.advance(seconds)
        if self._fade.is_over:
            self._start_game()
            return
        try:
            was_playing, scene = playback.is_playing, playback.scene
            playback.advance(seconds, self.paused)
            if not self.paused:
                scene.work(seconds)
            if scene.has_news or was_playing != playback.is_playing:
                scene.has_news, self._chores_at = False, self._now
        except Exception as error:
            self._abandon_game(error)

    def draw(self, surface: Surface) -> list[Rect]:
        """Bring `surface` up to date, and return the rectangles that changed."""
        rects = self.update(surface.size)
        for rect in rects:
            self.paint(surface.subsurface(rect), rect)
        return rects

    def update(self, screen: tuple[int, int]) -> list[Rect]:
        """Work out the picture for a screen of this size, and return the parts that changed."""
        if screen != self._context.screen:
            self._context.screen, self._resized_at, self._chores_at = screen, self._now, self._now
        try:
            if self.playback:
                return self._update(self.playback)
        except Exception as error:
            self._abandon_game(error)
        return [Rect((0, 0), screen)]

    def paint(self, target: Surface, rect: Rect) -> None:
        """Paint one part of the picture onto `target`, which is of that part's size."""
        if self.composition:
            self.composition.stage.paint(target, rect)
        else:
            target.fill("black")

    def _update(self, playback: Playback) -> list[Rect]:
        now, settings = self._now, self._context.settings
        if now >= self._chores_at or self.composition is None:
            self._do_chores(playback)
        composition = self.composition
        assert composition
        is_gliding, stage = composition.gliding_from is not None, composition.stage
        if is_gliding:
            composition.glide(now)
            self._chores_at = now
        sprites = playback.sprites(stage, settings.show_path)
        cards = playback.captions(stage, composition.layout.line)
        if now < self._messages.until or self.help or playback.step is None:
            progress = "" if self._context.preview else playback.scene.progress
            cards = cards + self._messages.sprites(stage, progress, self._help_text())
        light = self._fade.light
        if self.paused and now > self._touched_at + DIM_AFTER_PAUSED:
            light *= DIMMED
        self._rest = 0
        if self._fade.is_still and not is_gliding:
            self._rest = max(0, min(self._chores_at - now, playback.rest(stage.style.glides)))
        brightness = round(light * FULL_BRIGHTNESS * settings.brightness / 100)
        return composition.update(playback.view.floor, sprites, cards, brightness)

    def _do_chores(self, playback: Playback) -> None:
        """Do all that is needed only now and then, which keeps the usual frame cheap."""
        now, scene = self._now, playback.scene
        self._chores_at = now + HUD_SECONDS
        self._pass_on_notices()
        if now < self._messages.until:
            self._chores_at = now + HUD_SECONDS / 4
        if self.help and now > self._touched_at + DIM_AFTER_PAUSED:
            self.help = None
        if self._resized_at is not None and not self.paused and not scene.outlasts_screen:
            self._chores_at = now + REFIT_SECONDS / 2
            if now >= self._resized_at + REFIT_SECONDS:
                self._resized_at = None
                self._fade.leaving |= scene.board_for(self._context.screen) != playback.open_board
        if now >= self._saved_at + SAVE_SECONDS:
            self._saved_at = now
            scene.save()
        composition = self._compose(playback)
        if now >= self._moved_at + LONGEST_STAY and not playback.view.finale:
            composition.rearrange(self._next_arrangement(), now)
        composition.write(scene.hud(playback.step) if playback.step else [], scene.chart())

    def _compose(self, playback: Playback) -> Composition:
        settings, scene = self.settings, playback.scene
        picture = self._context.screen, playback.board, scene.dress(self.programme.theme)
        around = settings.show_hud, scene.has_chart, settings.clock
        contents = Contents(*picture, *around, scene.sign, scene.span)
        if self.composition and self.composition.contents != contents:
            self.composition = None
            memory.give_back()  # Before the new caches fill, so that they can have the room.
        self.composition = self.composition or Composition(contents, self._arrangement)
        return self.composition

    def _next_arrangement(self) -> int:
        self._arrangement, self._moved_at = self._arrangement + 1, self._now
        return self._arrangement

    def _start_game(self) -> None:
        ended = self.playback is not None and self.playback.finished
        self.playback, self._fade, self._rest, self._chores_at = None, Fade(), 0.0, self._now
        if self.composition:
            self.composition = None
            memory.give_back()  # The screen is dark, so the pause does not show.
        if self._now >= self._moved_at + SHORTEST_STAY:
            self._next_arrangement()
        with self._surviving():
            self.playback = self.programme.next_game(ended)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._abandon_game(error)

    def _abandon_game(self, error: Exception) -> None:
        self._report(error)
        self.programme.note_failure()
        self.playback = self.composition = None
        self._failed_at, self._rest = self._now, RETRY_SECONDS

    def _report(self, error: Exception) -> None:
        self._messages.report_failure(f"A game of the {self.programme.scene_name} scene", error)

    def _pass_on_notices(self) -> None:
        notices = self._context.notices
        while notices:
            self._messages.report(notices.pop(0))

    def _help_text(self) -> str | None:
        command = self.help and self.programme.replay_command()
        return f"{self.help}\n\nTo watch this game again:\n{command}" if command else self.help

    def _touch(self) -> None:
        self.touches += 1
        self._touched_at = self._chores_at = self._now
        self._rest = 0
