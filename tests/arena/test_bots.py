import pickle
from itertools import pairwise

import pytest

from snakesaver.arena.bots import BOTS, find_entrant, line_up
from snakesaver.arena.bots.simple import cautious, hungry, hunter, tail
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.arena.senses import Senses
from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from tests.arena.positions import drawn, played

OTHER_THAN_FUTURES = [name for name in BOTS if name != "futures"]
TWO_MEALS = """
    . . . . . . . . .
    . . . . . . v . .
    . . . . . . v . .
    . . . . . . B . .
    % . . . A . * . .
    . . . . ^ . . . .
    . . . . ^ . . . .
"""


def route_of(policy, picture, **health):
    position, marked = drawn(picture, **health)
    return policy(Senses(position), position.snakes[0]), marked, position


def test_hungry_takes_the_nearest_food_and_cautious_the_one_that_it_reaches_first():
    route, marked, position = route_of(hungry, TWO_MEALS)
    assert position.board.xy(route[-1]) == (6, 4)
    assert route_of(cautious, TWO_MEALS)[0][-1] in marked


def test_tail_leaves_its_tail_only_when_starving():
    route, _, position = route_of(tail, TWO_MEALS)
    assert route[-1] == position.snakes[0].body[-1]
    assert position.board.bit[route_of(tail, TWO_MEALS, A=9)[0][-1]] & position.food


def test_a_route_crosses_a_body_only_if_it_will_have_gone():
    wall = "> > A . {} . % \n . . . . v . . \n . . . . v . . \n . . . . {} . . \n . . . . {} . ."
    assert len(route_of(hungry, wall.format("v", "B", "."))[0]) == 4
    upwards = wall.format("B", "^", "^").replace("v", "^")
    assert len(route_of(hungry, upwards)[0]) > 4


def test_hunter_goes_for_a_shorter_head():
    route, marked, _ = route_of(hunter, "* . . . . . . \n > > > A . ! B \n . . . . . . ^")
    assert route[-1] in marked


def test_hunter_shuts_in_a_rival():
    picture = """
        . . . . . . . * . . .
        . . . . . . . . . . .
        > > > > > > > A . . .
        > > > > > B . ! . . .
    """
    route, marked, _ = route_of(hunter, picture)
    assert route[0] in marked


def move_of(name, picture, **options):
    position, marked = drawn(picture, **options)
    *_, move = find_entrant(name).make().think(Senses(position), position.snakes[0], 4000)
    return position.board.step(position.snakes[0].body[0], move.direction), marked


def test_hungry_goes_round_hazards_unless_only_the_way_through_reaches_food():
    river = "> > A ~ ~ * \n . . ! ~ ~ . \n . . . {0} {0} ."
    route, marked, position = route_of(hungry, river.format("."))
    assert route[0] in marked and not position.board.mask(route) & position.hazards
    assert len(route_of(hungry, river.format("~"), A=31)[0]) == 3
    route, _, position = route_of(hungry, river.format("~"), A=30)
    assert not position.board.mask(route) & position.hazards


def test_a_route_takes_the_short_way_over_a_wrapped_edge():
    route, _, position = route_of(hungry, ". * . . . > > A . \n . . . . . . . . .", rules="wrapped")
    assert [position.board.xy(cell) for cell in route] == [(8, 0), (0, 0), (1, 0)]


@pytest.mark.parametrize("name", OTHER_THAN_FUTURES)
def test_a_bot_leaves_the_zone_while_it_can(name):
    picture = """
        ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~ ~ ~ ~ A ~ . . .
        ~ ~ ~ ~ ^ ~ . . .
        ~ ~ ~ ~ ^ ~ . B <
    """
    cell, _ = move_of(name, picture, A=20)
    assert Board(9, 5).xy(cell) == (5, 2)


@pytest.mark.parametrize("name", OTHER_THAN_FUTURES)
@pytest.mark.parametrize(
    ("rules", "picture"),
    [
        ("standard", "~ ~ ~ . . . \n * . A ! . . \n ~ ~ ^ . . . \n . . ^ . . . \n . . ^ . . B"),
        ("constrictor", ". A ! . . \n > ^ . . . \n ^ . . . . \n . . . . . \n . . . . B"),
    ],
    ids=["walled by hazards", "behind a tail that stays"],
)
def test_a_bot_knows_a_dead_end(name, rules, picture):
    cell, marked = move_of(name, picture, rules=rules, damage=100)
    assert cell in marked


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", OTHER_THAN_FUTURES)
def test_a_bot_takes_an_exit_if_it_has_one_and_shows_a_connected_route(name, rules):
    bot = pickle.loads(pickle.dumps(find_entrant(name))).make()
    for position in played(Board(7, 6), 4, seed=3, rules=rules):
        senses, board = Senses(position), position.board
        for snake in position.snakes:
            for direction, route in bot.think(senses, snake, 1000):
                assert route[0] == board.step(snake.body[0], direction)
                assert route[0] in (senses.exits(snake) or board.neighbours[snake.body[0]])
                assert all(onward in board.neighbours[cell] for cell, onward in pairwise(route))


def test_names_are_checked_and_kept_distinct():
    assert [bot.name for bot in line_up(["tail", "Tail", "hunter"])] == ["tail", "tail#2", "hunter"]
    with pytest.raises(UserError, match="'viper' is not a bot: choose from futures, evolved"):
        find_entrant("viper")


def test_a_match_is_the_same_in_slices_as_all_at_once():
    board = Board(7, 7)
    whole, sliced = (Match(board, line_up(["futures", "hunter"]), 5, 3000) for _ in range(2))
    turns = []
    while not sliced.over:
        turns += filter(None, [sliced.step()])
    assert turns == list(whole.play())
    assert [death.seat for death in turns[-1].deaths] == [1 - sliced.winner]
    winner = [snake for turn in turns for snake in turn.after.snakes if snake.seat == sliced.winner]
    assert sum(snake.health == 100 for snake in winner) + 3 == len(winner[-1].body)
    assert sliced.step() is None


def test_a_stalemate_is_a_draw():
    match = Match(Board(20, 20), line_up(["tail", "tail"]), 0)
    match.stalemate_after = 40
    assert len(list(match.play())) == 40
    assert (match.over, match.winner, len(match.state.snakes)) == (True, None, 2)


def test_a_death_restarts_the_count_towards_a_stalemate():
    match = Match(Board(20, 20), line_up(["tail"] * 3), 0)
    first, *others = match.state.snakes
    match.state = match.state._replace(snakes=(first._replace(health=1), *others))
    match.stalemate_after = 40
    assert len(list(match.play())) == 1 + 40
