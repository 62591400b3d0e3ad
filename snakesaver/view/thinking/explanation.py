"""Play one thought on the board, while the snakes stand still."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from pygame import Rect

from snakesaver.grid.thoughts import Label, Thought, Tone
from snakesaver.view.drawing.floor import Floor, Segment
from snakesaver.view.drawing.spine import curve
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.drawing.tiles import ANGLES_PER_QUARTER
from snakesaver.view.thinking import words
from snakesaver.view.thinking.marks import Mark, faded, pen_of
from snakesaver.view.thinking.storyboard import Depth, Layer, Run, Showing, Storyboard
from snakesaver.view.thinking.timing import LONGEST, SHORTEST

FADE_SECONDS, FADE_LEVELS = 0.24, 6  # For words and ghosts' heads.


class Explanation:
    """`body` is the snake that thinks, head first."""

    def __init__(self, thought: Thought, floor: Floor, body: Sequence[Segment]) -> None:
        self.thought, self._floor = thought, floor
        self._story = story = Storyboard(thought, floor.board, body)
        self._pace = story.end / min(LONGEST, max(SHORTEST, story.end))
        self._time = 0.0  # On the storyboard.
        self._changes_made = 0
        self._lying: dict[int, dict[Layer, Mark]] = defaultdict(dict)
        self._drawn: dict[object, Sprite] = {}  # So that a sprite is the same from frame to frame.
        self._drawn_on: object = None
        starts = [*story.clause_times, story.last_picture]
        starts += [time for each in story.showings for time in (each.began, each.wiped)]
        ticks = range(FADE_LEVELS + 1)
        self._fades = sorted(
            start + FADE_SECONDS * n / FADE_LEVELS for start in starts for n in ticks
        )

    @property
    def finished(self) -> bool:
        return self._time >= self._story.end

    @property
    def clause(self) -> int:
        """The number of the clause that is being shown, from 0."""
        return bisect_right(self._story.clause_times, self._time) - 1

    @property
    def is_clearing(self) -> bool:
        return self._time >= self._story.last_picture

    @property
    def is_at_last_picture(self) -> bool:
        return self._time == self._story.last_picture - 1e-6

    @property
    def hides_food(self) -> bool:
        """Whether a ghost has eaten it."""
        return any(
            isinstance(run, Run) and run.arrival <= self._time < wiped + FADE_SECONDS / 2
            for run, _, wiped in self._story.showings
        )

    def advance(self, seconds: float, holds: bool) -> None:
        """Play on. If it `holds`, it stays at its last picture instead of clearing the board."""
        limit = self._story.last_picture - 1e-6
        is_held = holds and self._time <= limit
        self._time = min(self._time + seconds * self._pace, limit if is_held else math.inf)
        changes, touched = self._story.changes, set()
        while self._changes_made < len(changes) and changes[self._changes_made].time <= self._time:
            _, layer, mark, cells = changes[self._changes_made]
            self._changes_made += 1
            touched.update(cells)
            for cell in cells:
                if mark:
                    self._lying[cell][layer] = mark
                else:
                    self._lying[cell].pop(layer, None)
        for cell in touched:
            self._floor.overlays[cell] = [mark for _, mark in sorted(self._lying[cell].items())]
        self._floor.changed.update(touched)

    def clear(self) -> None:
        self._floor.changed.update(cell for cell, marks in self._floor.overlays.items() if marks)
        self._floor.overlays.clear()

    def rest(self) -> float:
        """Return the seconds until the picture next changes."""
        story, time = self._story, self._time
        for run, began, _ in story.showings:
            if isinstance(run, Run) and began <= time < run.arrival:
                return 0
        changes = story.changes[self._changes_made : self._changes_made + 1]
        fades = self._fades[bisect_right(self._fades, time) :][:1]
        return (min([story.end, *fades, *(each.time for each in changes)]) - time) / self._pace

    def sprites(self, stage: Stage) -> list[Sprite]:
        """Return the heads of the ghosts."""
        return [
            self._head(stage, showing.what, strength)
            for showing in self._story.showings
            if isinstance(showing.what, Run) and (strength := self._strength(showing))
        ]

    def captions(self, stage: Stage, line: Rect | None) -> list[Sprite]:
        if stage.lettering.is_thumbnail:
            return []
        if self._drawn_on != (stage.tiles, stage.area, line):
            self._drawn, self._drawn_on = {}, (stage.tiles, stage.area, line)
        story, sprites = self._story, list[Sprite]()
        for showing in story.showings:
            if isinstance(showing.what, Label) and (strength := self._strength(showing)):
                if showing not in self._drawn:
                    self._drawn[showing] = self._tag(stage, showing, showing.what, sprites)
                sprites.append(self._faded(showing, strength))
        read = sum(self._risen(time) for time in story.clause_times)
        if read not in self._drawn:
            self._drawn = {key: each for key, each in self._drawn.items() if key in story.showings}
            clauses = [clause.words for clause in self.thought.clauses]
            self._drawn[read] = words.sentence(stage, line, clauses, read)
        return [*sprites, self._faded(read, self._risen(0) - self._risen(story.last_picture))]

    def _tag(self, stage: Stage, showing: Showing, label: Label, others: list[Sprite]) -> Sprite:
        """Place a label where it hides the least that matters, for as long as it is shown."""
        story, avoided = self._story, [image.get_rect(topleft=at) for image, at in others] * 20
        busy = list(self._floor.segments) + [story.head] * 20
        for cell, lying in self._lying.items():
            busy += [cell for depth, _ in lying for _ in range(CLUTTER.get(depth, 0))]
        return words.tag(stage, label, avoided + [stage.rects[cell] for cell in busy])

    def _faded(self, key: object, strength: float) -> Sprite:
        if strength >= 1:
            return self._drawn[key]
        if (key, strength) not in self._drawn:
            image, at = self._drawn[key]
            self._drawn[key, strength] = faded(image, strength), at
        return self._drawn[key, strength]

    def _head(self, stage: Stage, run: Run, strength: float) -> Sprite:
        last = len(run.joints) - 1
        place = min(last, (self._time - run.began) / run.tick)
        cell, entry, exit = run.joints[round(place)]
        x, y, heading = curve(entry, exit, place - round(place) + 0.5)
        if not stage.style.glides:
            x, y, heading = curve(entry, entry, 0.5)
        angle = 4 * round(heading * ANGLES_PER_QUARTER / 4) % (4 * ANGLES_PER_QUARTER)
        mood = Mood.PLEASED if place == last and run.tone is Tone.CHOSEN else Mood.CALM
        picture = stage.tiles.head(pen_of(stage.tiles).colour(run.tone), angle, mood)
        image, (left, top) = stage.placed(picture, cell)
        key = image, strength
        if key not in self._drawn:
            self._drawn[key] = faded(image, pen_of(stage.tiles).ghost_head * strength), (0, 0)
        return self._drawn[key][0], (left + round(x * stage.cell), top + round(y * stage.cell))

    def _strength(self, showing: Showing) -> float:
        return max(0, self._risen(showing.began) - self._risen(showing.wiped))

    def _risen(self, since: float) -> float:
        """Return how far a fade that began at `since` has got, from 0 to 1."""
        levels = math.ceil((self._time - since) / FADE_SECONDS * FADE_LEVELS + 1e-9)
        return min(FADE_LEVELS, max(0, levels)) / FADE_LEVELS


CLUTTER = {Depth.LINE: 2, Depth.GHOST: 2, Depth.CROSS: 10}
