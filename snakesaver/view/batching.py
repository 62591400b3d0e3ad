"""Draw several frames at a time, ahead of when they are due.

Most of a frame's cost is that the processor's caches have gone cold since the one before. Frames
drawn back to back share that cost, and each later wake-up only copies a few finished patches.
"""

import math
import time
from collections import deque
from typing import Any, NamedTuple

from pygame import Rect, Surface

from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.show import Show
from snakesaver.view.steps import Step

BATCH_SECONDS = 0.35
LONGEST_BATCH_WORK = 0.006  # Seconds, so that the next frame is not late.
LARGEST_BATCH_PIXELS = 600_000  # The frame that would pass this, however large, ends the batch.


class Frame(NamedTuple):
    due: float
    rects: list[Rect]
    patches: list[tuple[Surface, Rect]] | None  # Or None, to be painted when it is due.
    step_before: Step[Any] | None  # The one on the screen until this frame is due.


class BatchedShow:
    """Shows the same frames as `show`, which is run ahead while nobody is at the keys."""

    def __init__(self, show: Show) -> None:
        self.show = show
        self.frame_seconds = 1 / show.settings.fps
        self._frames: deque[Frame] = deque()
        self._screen = 0, 0
        self._now, self._touches = 0.0, show.touches
        self._show_time = 0.0  # How far the show has been advanced.

    def advance(self, seconds: float) -> None:
        self._now += seconds
        if not self._frames and self._now > self._show_time:
            self._advance_show(self._now - self._show_time)

    def draw(self, surface: Surface) -> list[Rect]:
        """Bring `surface` up to date, and return the rectangles that changed."""
        frames = self._frames
        if surface.size != self._screen:
            self._screen = surface.size
            self.invalidate()
        if not frames or self.show.touches != self._touches:
            # What a key did must not wait behind the frames that were drawn before it.
            self._touches, self._show_time = self.show.touches, min(self._show_time, self._now)
            rects = self._put_up(surface, math.inf) + self.show.draw(surface)
            self._draw_ahead()
            return rects
        rects = self._put_up(surface, self._now + self.frame_seconds / 2)
        if not frames:
            self._show_time = max(self._show_time, self._now - self.frame_seconds)
            self._draw_ahead()
        return rects

    def invalidate(self) -> None:
        """Note that the screen has lost its picture. Any frames drawn ahead are skipped."""
        self._frames.clear()
        self._note_step_on_screen()
        self._show_time = min(self._show_time, self._now)
        self.show.invalidate()

    def rest(self) -> float:
        if not self._frames or self.show.touches != self._touches:
            return self.show.rest()
        wait = self._frames[0].due - self._now
        return wait if wait > 1.5 * self.frame_seconds else 0

    def _put_up(self, surface: Surface, until: float) -> list[Rect]:
        changed: list[Rect] = []
        while self._frames and self._frames[0].due < until:
            _, rects, patches, _ = self._frames.popleft()
            changed += rects
            if patches is not None:
                surface.fblits(patches)
            else:
                for rect in rects:
                    self.show.paint(surface.subsurface(rect), rect)
        self._note_step_on_screen()
        return changed

    def _advance_show(self, seconds: float) -> None:
        self.show.advance(seconds)
        self._show_time += seconds

    def _draw_ahead(self) -> None:
        show, deadline = self.show, time.perf_counter() + LONGEST_BATCH_WORK
        pixels_left = LARGEST_BATCH_PIXELS
        while show.is_steady and pixels_left > 0 and time.perf_counter() < deadline:
            seconds = max(self.frame_seconds, show.rest())
            if self._show_time + seconds > self._now + BATCH_SECONDS:
                break
            step = show.playback.step if show.playback else None
            self._advance_show(seconds)
            rects, patches = show.update(self._screen), None
            pixels_left -= sum([rect.width * rect.height for rect in rects])
            if pixels_left > 0:
                patches = [(opaque_surface(rect.size), rect) for rect in rects]
                for patch, rect in patches:
                    show.paint(patch, rect)
            self._frames.append(Frame(self._show_time, rects, patches, step))
        self._note_step_on_screen()

    def _note_step_on_screen(self) -> None:
        self.show.step_on_screen = self._frames[0].step_before if self._frames else None
