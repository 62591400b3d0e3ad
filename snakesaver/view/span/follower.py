"""The picture of a monitor in a span, other than its lead."""

from collections.abc import Callable
from dataclasses import replace

from pygame import Rect, Surface

from snakesaver.view.batching import BatchedShow
from snakesaver.view.show import Show
from snakesaver.view.span.relay import Relay


class Follower:
    """Shows its part of the lead's game, or a game of its own while the lead's does not span.

    `make_show` is given `settings`. The show that it makes is in `shows` while it plays.
    """

    def __init__(
        self, lead: Show, number: int, make_show: Callable[..., Show], shows: list[Show]
    ) -> None:
        self.frame_seconds = 1 / lead.settings.fps
        self._lead, self._number, self._make_show, self._shows = lead, number, make_show, shows
        self._own: BatchedShow | None = None
        self._scene: object = None  # The lead's, when this monitor began its own show.
        self._is_black = False

    def advance(self, seconds: float) -> None:
        if self._own:
            self._own.frame_seconds = self.frame_seconds
            self._own.advance(seconds)

    def draw(self, surface: Surface) -> list[Rect]:
        """Bring `surface` up to date. The lead must have been drawn first."""
        if relay := self._relay():
            self.close()
            self._is_black = False
            return relay.draw(surface)
        playback = self._lead.playback
        if self._lead.composition and playback and playback.scene is not self._scene:
            self._start_own_show()
            self._scene = playback.scene
        if self._own:
            self._is_black = False
            return self._own.draw(surface)
        if playback or self._is_black:  # The lead is between two games.
            return []
        self._is_black = True
        return [surface.fill("black")]

    def invalidate(self) -> None:
        self._is_black = False
        if self._own:
            self._own.invalidate()
        elif relay := self._relay():
            relay.invalidate()

    def rest(self) -> float:
        # It must look whenever the lead has drawn, which a key can bring forward.
        return self._own.rest() if self._own else self._lead.rest()

    def close(self) -> None:
        """End any show of its own."""
        if self._own:
            self._shows.remove(self._own.show)
            self._own.show.close()
            self._own, self._scene = None, None

    def _relay(self) -> Relay | None:
        composition = self._lead.composition
        return composition.relays.get(self._number) if composition else None

    def _start_own_show(self) -> None:
        self.close()
        settings = replace(self._lead.settings, scene=self._lead.programme.scene_name)
        show = self._make_show(settings=settings)
        self._shows.append(show)
        self._own = BatchedShow(show)
