from collections import Counter
from itertools import groupby, pairwise, product

import pygame
import pytest
from hypothesis import given, settings

from snakesaver.arena.senses import Senses
from snakesaver.colours import luminance
from snakesaver.grid.board import VECTORS, Board, cells_in
from snakesaver.grid.thoughts import Ghost, Line, Tone
from snakesaver.view.drawing.floor import SOLO_SEAT, Floor
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.snake import AT_REST, SnakeView
from snakesaver.view.thinking import marks, timing
from snakesaver.view.thinking.explanation import Explanation
from snakesaver.view.thinking.layers import Depth
from tests.solo.games import boards, seeds
from tests.solo.test_thoughts import after, moments
from tests.view.frames import STYLES, frames, last_frame, make_show, pixels, play_until, solo_snake
from tests.view.test_span import UNEQUAL, Desk

SIZE, BOARD = (520, 300), Board(10, 6)
THINKERS = ("search", "cycle", "planner")


def playing(strategy, size=SIZE, **options):
    defaults = {"board": BOARD, "skip_to": 30, "speed": 10, "seed": 1}
    show = make_show(size, strategy=strategy, **defaults | options)
    last_frame(show, size, 1, fps=5)
    return show


def asked(show):
    """Press W, and return the explanation once it has begun."""
    show.explain()
    for _ in range(90):
        show.advance(1 / 30)
        if show.playback.stops.explanation:
            return show.playback.stops.explanation
    raise AssertionError("there was no answer within three seconds")


def unasked(show, seconds, size=SIZE):
    """Return the time and the explanation, if any, at each quarter of a second."""
    show.update(size)
    timeline = []
    for tick in range(4 * seconds):
        show.advance(0.25)
        if tick % 20 == 0:
            show.update(size)
        timeline.append((tick / 4, show.playback.stops.explanation))
    return timeline


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("strategy", THINKERS)
def test_w_explains_the_pictures_next_decision_and_the_snake_then_does_as_shown(strategy, paused):
    show = playing(strategy)
    show.paused, playback = paused, show.playback
    first = playback.steps_shown + (playback.phase > AT_REST)
    steps = (playback.step, *playback._queue)[first - playback.steps_shown :]
    due = first + next(n for n, step in enumerate(steps) if step.why())
    thought = asked(show).thought
    assert (playback.steps_shown, playback.phase) == (due, pytest.approx(AT_REST))
    ending = [f for c in thought.clauses for f in c.figures if isinstance(f, Ghost | Line)][-1]
    route = ending.route if isinstance(ending, Ghost) else ending.cells[1:]
    route = route[:1] if playback.step.snakes[0].stalling else route
    show.paused, heads = False, []
    while playback.steps_shown < due + len(route):
        show.advance(1 / 12)
        heads.append(solo_snake(show).segments[0].cell)
    assert [cell for cell, _ in groupby(heads)][1:] == list(route)


def test_while_paused_it_holds_the_last_picture_until_play_goes_on():
    show = playing("search")
    show.paused = True
    before = pixels(last_frame(show, SIZE, 0.2))
    explanation = asked(show)
    held, steps = pixels(last_frame(show, SIZE, 9, fps=5)), show.playback.steps_shown
    assert explanation.is_at_last_picture and show.paused and show.rest() > 0
    assert pixels(last_frame(show, SIZE, 3, fps=5)) == held != before
    assert asked(show).thought == explanation.thought and show.playback.steps_shown == steps
    show.step_once()
    assert not show.playback.stops.explanation and not show.playback.view.floor.overlays
    assert show.playback.steps_shown == steps + 1


def test_a_pause_stops_an_explanation_where_it_is():
    show = playing("cycle")
    asked(show)
    last_frame(show, SIZE, 1, fps=5)
    show.paused = True
    assert len({pixels(surface) for surface in frames(show, SIZE, 2, fps=5)}) == 1


@pytest.mark.parametrize("strategy", THINKERS)
def test_it_comes_about_once_a_minute_for_five_to_eight_seconds_and_never_twice_alike(strategy):
    show = playing(strategy, board=Board(14, 10), skip_to=15, speed=8, explain=True)
    spells = [
        (key, [time for time, _ in run])
        for key, run in groupby(unasked(show, 200), lambda each: each[1])
        if key
    ]
    starts = [times[0] for _, times in spells]
    assert starts[0] < 45 and len(starts) >= 3
    assert all(50 <= later - earlier <= 100 for earlier, later in pairwise(starts))
    assert all(5 <= len(times) / 4 <= 8.25 for _, times in spells[:-1])
    assert all(a.thought.kind != b.thought.kind for (a, _), (b, _) in pairwise(spells))
    lost = 1 - (show.playback.steps_shown - 8) / (8 * 200)
    assert 0 < lost / (1 - lost) <= timing.ADDED_SHARE


@pytest.mark.parametrize(
    "options",
    [
        {"explain": False},
        {"show_path": False},
        {"show_hud": False},
        {"size": (300, 200)},
        {"scene": "arena", "bots": ("cautious", "hunter"), "speed": 3, "board": Board(14, 14)},
        {"strategy": "wall"},
    ],
)
def test_nothing_comes_unasked_where_it_should_not(options):
    show = playing(**{"strategy": "cycle", "explain": True, "skip_to": 0, "speed": 4} | options)
    show.playback.scene.context.chooser.overdue = 10 * timing.PATIENCE
    assert not any(each for _, each in unasked(show, 8, options.get("size", SIZE)))
    assert show.playback.explain() == (options.get("strategy") != "wall")


def test_the_snake_eases_to_its_stop_and_away_again():
    show = playing("cycle", explain=True, speed=20, board=Board(14, 10))
    playback, places = show.playback, []
    playback.scene.context.chooser.overdue = 10 * timing.PATIENCE
    for _ in range(600):
        show.advance(1 / 60)
        places.append(playback.steps_shown + playback.phase)
    speeds = [60 * (b - a) for a, b in pairwise(places)]
    assert min(speeds) == 0 and speeds[-1] == pytest.approx(20) == max(speeds)
    assert max(abs(b - a) for a, b in pairwise(speeds)) < 2


def light(surface, across, down):
    """Return the luminance of each part of a picture that is so divided."""
    small = pygame.transform.smoothscale(surface, (across, down))
    return [luminance(small.get_at(place)[:3]) for place in product(range(across), range(down))]


def turns(levels, least):
    """Return the frames at which a change of at least `least` reverses the one before."""
    found, extreme, sign = [], levels[0], 0
    for frame, level in enumerate(levels):
        if (level - extreme) * sign > 0:
            extreme = level
        elif abs(level - extreme) >= least:
            found.append(frame)
            extreme, sign = level, 1 if level > extreme else -1
    return found


@pytest.mark.parametrize(("strategy", "theme"), list(zip(THINKERS * 2, STYLES, strict=False)))
def test_nothing_flashes_and_nothing_is_left_behind(strategy, theme):
    """The usual limit is three flashes a second, each a rise and fall of 0.1 in a large area.

    This counts half of that as a flash, and allows two in any one cell.
    """
    show = playing(strategy, theme=theme)
    explanation, film, quarters, surface = asked(show), [], [], opaque_surface(SIZE)
    show.invalidate()
    while not explanation.finished:
        show.advance(1 / 20)
        show.draw(surface)
        film.append(light(surface.subsurface(show.composition.stage.area), 10, 6))
        quarters.append(light(surface, 2, 2))
    assert len({tuple(levels) for levels in film}) > 20
    for levels in zip(*quarters, strict=True):
        assert max(abs(b - a) for a, b in pairwise(levels)) < 0.05
    for levels in zip(*film, strict=True):
        changes = turns(levels, 0.05)
        assert all(later - first > 20 for first, later in zip(changes, changes[5:], strict=False))
    shown, floor = pixels(surface), show.playback.view.floor
    floor.changed.update(BOARD.cells)
    show.invalidate()
    show.draw(surface)
    assert not floor.overlays and pixels(surface) == shown


def test_the_flash_test_would_see_a_flash():
    assert turns([0, 0.2, 0, 0.2, 0.21, 0.2, 0], 0.05) == [1, 2, 3, 6]


def test_it_carries_on_through_a_change_of_theme_and_size():
    shows = [playing("planner", theme=theme) for theme in ("aurora", "garden")]
    for show, size in zip(shows, (SIZE, (600, 340)), strict=True):
        show.paused = True
        asked(show)
        last_frame(show, size, 3, fps=5)
        show.change(theme="neon")
    first, second = (pixels(last_frame(show, SIZE, 6, fps=5)) for show in shows)
    assert first == second


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), SIZE])
@pytest.mark.parametrize("show_hud", [True, False])
def test_the_whole_sentence_is_on_the_screen(size, show_hud, monkeypatch):
    board = BOARD if size[0] > size[1] else Board(6, 10)
    show = make_show(size, 1, 30, strategy="planner", board=board, show_hud=show_hud)
    show.advance(0.1)
    show.update(size)
    explanation, stage, line = asked(show), show.composition.stage, show.composition.layout.line
    written, words = [], stage.lettering.words

    def spy(text, colour, size, bold, room):
        written.append(text)
        assert stage.lettering.width(text, size, bold) <= room and size >= 0.8
        return words(text, colour, size, bold, room)

    monkeypatch.setattr(stage.lettering, "words", spy)
    image, at = explanation.sentence(stage, line)
    assert "".join(written).strip() == explanation.thought.sentence
    box = image.get_rect(topleft=at)
    assert pygame.Rect((0, 0), size).contains(box)
    assert not line or (box.contains(line) and not box.colliderect(stage.area))


def test_a_line_keeps_to_its_side_round_every_bend():
    tiles = playing("cycle").composition.stage.tiles
    for entry, turn in product(range(4), (-1, 0, 1)):
        exit = (entry + turn) % 4
        picture = tiles.overlay(marks.line(entry, exit, 0, 1, Tone.PLAIN, 1))
        for (x, y), along in ((VECTORS[entry], -0.48), (VECTORS[exit], 0.48)):
            aside = marks.pen_of(tiles).lane_width
            place = 0.5 + along * x - aside * y, 0.5 + along * y + aside * x
            assert picture.get_at([int(tiles.cell * each) for each in place]).a > 200


@pytest.mark.parametrize("rules", ["standard", "wrapped", "royale", "constrictor"])
def test_the_arena_floods_the_territory_that_its_bots_count_on(rules):
    bots = ("cautious", "hunter", "cautious")
    show = playing("search", scene="arena", bots=bots, rules=rules, board=Board(14, 12), speed=30)
    play_until(show, SIZE, lambda: show.playback.steps_shown >= 6, fps=5)
    first, last = asked(show).thought.clauses
    state, ((waves,),) = show.playback.step.facts.state, first.figures
    senses, bodies = Senses(state), {cell for snake in state.snakes for cell in snake.body}
    claims = Counter(cell for layers in waves.values() for cell in cells_in(sum(layers)))
    assert set(claims.values()) == {1}
    sizes = []
    for snake, label in zip(state.snakes, last.figures, strict=True):
        cells = set(cells_in(senses.territory(snake, senses.exits(snake)))) - bodies
        assert set(cells_in(sum(waves[snake.seat]))) == cells
        assert label.cell == show.playback.view.snakes[snake.seat].segments[0].cell
        assert label.words.endswith(f" {len(cells)}")
        sizes.append(len(cells))
    assert last.words.endswith(f": {max(sizes)}.")
    last_frame(show, SIZE, 6, fps=3)


@pytest.mark.parametrize("strategy", THINKERS)
@settings(max_examples=2)
@given(boards, seeds)
def test_every_thought_clears_up_after_itself_and_ghosts_end_as_the_snake_will(
    strategy, board, seed
):
    for body, _, decision, thought, _ in list(moments(strategy, board, seed))[
        :: 7 if strategy == "cycle" else 1
    ]:
        if thought is None:
            continue
        snake = SnakeView(floor := Floor(board), SOLO_SEAT, body, decision.direction)
        explanation = Explanation(thought, floor, list(snake.segments))
        explanation.advance(timing.LONGEST, holds=True)
        if ghosts := [f for f in thought.clauses[-1].figures if isinstance(f, Ghost)]:
            shown = {cell: {depth for depth, _ in at} for cell, at in explanation._marks.items()}
            solid = {cell for cell in body if Depth.VEIL not in shown.get(cell, ())}
            drawn = {cell for cell, depths in shown.items() if depths & {Depth.GHOST, Depth.TAIL}}
            assert solid | drawn == set(after(board, body, ghosts[0].route))
        explanation.advance(1, holds=False)
        assert explanation.finished and not any(floor.overlays.values())


def test_it_plays_on_every_monitor_of_a_span():
    desk = Desk(UNEQUAL, strategy="cycle")
    desk.play(1)
    desk.show.paused = True
    explanation = asked(desk.show)
    desk.play(0.1)
    before = [pixels(surface) for surface in desk.surfaces]
    desk.play(9, fps=4)
    assert explanation.is_at_last_picture
    assert all(pixels(now) != then for now, then in zip(desk.surfaces, before, strict=True))
