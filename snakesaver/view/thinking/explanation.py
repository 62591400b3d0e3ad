"""Play one thought on the board, while the snakes stand still."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect

from snakesaver.grid.thoughts import Label, Thought, Tone
from snakesaver.view.drawing.floor import Floor, Segment
from snakesaver.view.drawing.spine import curve
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.drawing.tiles import ANGLES_PER_QUARTER
from snakesaver.view.thinking import words
from snakesaver.view.thinking.layers import Depth, Order
from snakesaver.view.thinking.marks import Mark, faded, pen_of
from snakesaver.view.thinking.storyboard import Run, Showing, Storyboard
from snakesaver.view.thinking.timing import LONGEST, SHORTEST

FADE_SECONDS, FADE_LEVELS = 0.24, 6  # For words and ghosts' heads.
ANGLE_STRIDE = ANGLES_PER_QUARTER // 2  # A ghost is quick, so its head needs few pictures.
# How much it matters if a label hides each thing. A cell of a snake counts 1.
WORTH = {Depth.LINE: 2, Depth.GHOST: 2, Depth.CROSS: 10}
GREAT_WORTH = 20  # A head, or another label.


class Explanation:
    """`body` is the snake that thinks, head first."""

    def __init__(self, thought: Thought, floor: Floor, body: Sequence[Segment]) -> None:
        self.thought, self._floor, self._head = thought, floor, body[0].cell
        self._story = story = Storyboard(thought, floor.board, body)
        self._pace = story.end / min(LONGEST, max(SHORTEST, story.end))
        self._time = 0.0  # On the storyboard.
        self._hold_at = story.last_picture - 1e-6
        self._changes_made = 0
        self._marks: dict[int, dict[Order, Mark]] = defaultdict(dict)
        self._runs = [(each, each.run) for each in story.showings if each.run]
        self._labels = [(s, s.figure) for s in story.showings if isinstance(s.figure, Label)]
        # The stage repaints a sprite unless its image is the same one as in the last frame.
        self._faded = lru_cache(3)(faded)
        self._sentence = lru_cache(1)(words.sentence)
        self._tags: dict[Showing, Sprite] = {}
        self._tags_for: object = None
        starts = [*story.clause_times, story.last_picture]
        starts += [time for s, _ in (*self._runs, *self._labels) for time in (s.began, s.wiped)]
        delays = [FADE_SECONDS * level / FADE_LEVELS for level in range(FADE_LEVELS)]
        fades = (start + delay for start in starts for delay in delays)
        self._moments = sorted({*fades, *(change.time for change in story.changes), story.end})

    @property
    def clause(self) -> int:
        """The number of the clause that is being shown, from 0."""
        return bisect_right(self._story.clause_times, self._time) - 1

    @property
    def is_at_last_picture(self) -> bool:
        return self._time == self._hold_at

    @property
    def is_clearing(self) -> bool:
        return self._time > self._hold_at

    @property
    def finished(self) -> bool:
        return self._time >= self._story.end

    @property
    def hides_food(self) -> bool:
        """Whether a ghost has eaten it."""
        return any(
            run.arrival <= self._time < each.wiped + FADE_SECONDS / 2 for each, run in self._runs
        )

    def advance(self, seconds: float, holds: bool) -> None:
        """Play on. If it `holds`, it stays at its last picture instead of clearing the board."""
        limit = self._hold_at if holds and not self.is_clearing else math.inf
        self._time = min(self._time + seconds * self._pace, limit)
        changes, touched = self._story.changes, set[int]()
        while self._changes_made < len(changes) and changes[self._changes_made].time <= self._time:
            _, order, mark, cells = changes[self._changes_made]
            self._changes_made += 1
            touched.update(cells)
            for cell in cells:
                if mark:
                    self._marks[cell][order] = mark
                else:
                    self._marks[cell].pop(order, None)
        for cell in touched:
            self._floor.overlays[cell] = [mark for _, mark in sorted(self._marks[cell].items())]
        self._floor.changed.update(touched)

    def clear(self) -> None:
        self._floor.changed.update(cell for cell, marks in self._floor.overlays.items() if marks)
        self._floor.overlays.clear()

    def rest(self) -> float:
        """Return the seconds until the picture next changes."""
        time, moments = self._time, self._moments
        if self.finished or any(run.began <= time < run.arrival for _, run in self._runs):
            return 0
        return (moments[bisect_right(moments, time)] - time) / self._pace

    def sprites(self, stage: Stage) -> list[Sprite]:
        """Return the heads of the ghosts, and the labels."""
        heads = [
            self._ghost_head(stage, run, strength)
            for showing, run in self._runs
            if (strength := self._strength(showing.began, showing.wiped))
        ]
        return heads if stage.lettering.is_thumbnail else heads + self._label_sprites(stage)

    def sentence(self, stage: Stage, line: Rect | None) -> Sprite:
        """Return the sentence, in the place of the HUD's `line`."""
        story, clauses = self._story, tuple(clause.words for clause in self.thought.clauses)
        read = sum(self._strength(time) for time in story.clause_times)
        sentence = self._sentence(stage, tuple(line) if line else None, clauses, read)
        return self._at_strength(sentence, self._strength(0, story.last_picture))

    def _label_sprites(self, stage: Stage) -> list[Sprite]:
        if self._tags_for is not stage.rects:  # They are new if the board has moved.
            self._tags, self._tags_for = {}, stage.rects
        sprites: list[Sprite] = []
        for showing, label in self._labels:
            if strength := self._strength(showing.began, showing.wiped):
                if showing not in self._tags:
                    self._tags[showing] = words.tag(stage, label, self._clutter(stage, sprites))
                sprites.append(self._at_strength(self._tags[showing], strength))
        return sprites

    def _clutter(self, stage: Stage, tags: list[Sprite]) -> list[tuple[Rect, int]]:
        """Return what a label should not hide, each with its worth."""
        worth = dict.fromkeys(self._floor.segments, 1) | {self._head: GREAT_WORTH}
        for cell, marks in self._marks.items():
            worth[cell] = worth.get(cell, 0) + sum(WORTH.get(depth, 0) for depth, _ in marks)
        clutter = [(stage.rects[cell], value) for cell, value in worth.items() if value]
        return clutter + [(image.get_rect(topleft=at), GREAT_WORTH) for image, at in tags]

    def _ghost_head(self, stage: Stage, run: Run, strength: float) -> Sprite:
        pen, last = pen_of(stage.tiles), len(run.joints) - 1
        place = min(last, (self._time - run.began) / run.tick)
        cell, entry, exit = run.joints[round(place)]
        x, y, heading = curve(entry, exit, place - round(place) + 0.5)
        if not stage.style.glides:
            x, y, heading = curve(entry, entry, 0.5)
        angle = ANGLE_STRIDE * round(heading * ANGLES_PER_QUARTER / ANGLE_STRIDE)
        mood = Mood.PLEASED if place == last and run.tone is Tone.CHOSEN else Mood.CALM
        head = stage.tiles.head(pen.colour(run.tone), angle % (4 * ANGLES_PER_QUARTER), mood)
        image, (left, top) = stage.placed(head, cell)
        at = left + round(x * stage.cell), top + round(y * stage.cell)
        return self._at_strength((image, at), pen.ghost_head * strength)

    def _at_strength(self, sprite: Sprite, strength: float) -> Sprite:
        image, at = sprite
        return sprite if strength >= 1 else (self._faded(image, strength), at)

    def _strength(self, began: float, wiped: float = math.inf) -> float:
        """Return how strongly a thing shows that fades in and out from these times, from 0 to 1."""

        def level(since: float) -> int:
            elapsed = (self._time - since) / FADE_SECONDS
            return 0 if elapsed < 0 else min(FADE_LEVELS, int(elapsed * FADE_LEVELS + 1e-6) + 1)

        return max(0, level(began) - level(wiped)) / FADE_LEVELS
