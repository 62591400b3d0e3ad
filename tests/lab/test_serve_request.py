import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.arena.bots import BOTS
from snakesaver.arena.senses import Senses
from snakesaver.documents import DamagedError
from snakesaver.grid.board import Board
from snakesaver.lab.serve.request import read_end, read_move
from tests.arena.positions import as_request, drawn, played, scrambled

REQUEST = as_request(drawn("> > A . . \n . * . . . \n . B < < .")[0])
OUR_BODY = "board", "snakes", 0, "body"


def changed(path, value, request=REQUEST):
    request = deepcopy(request)
    reduce(getitem, path[:-1], request)[path[-1]] = value
    return request


def encoded(request):
    return json.dumps(request).encode()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def paths(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *rest) for rest in paths(value[key]))


def test_every_position_of_a_game_comes_through():
    for position in played(Board(9, 7), 4, seed=2):
        question = read_move(encoded(as_request(position, you=1, timeout=200)))
        assert [snake[1:] for snake in question.state.snakes] == [s[1:] for s in position.snakes]
        assert question.snake.body == position.snakes[1].body
        assert (question.state.food, question.timeout) == (position.food, 0.2)


def test_every_mode_and_its_hazards_come_through():
    for position in map(scrambled, range(200)):
        state = read_move(encoded(as_request(position))).state
        assert state._replace(hazard_map=None) == position._replace(hazard_map=None)
        assert state.hazards == position.hazards
        assert state.hazard_map.damage == position.hazard_map.damage or position.hazard_map.deadly


def test_hazards_do_14_by_default_on_any_map_and_may_be_off_the_board():
    request = changed(("board", "hazards"), points((0, 0), (0, 0), (9, -1)))
    request["game"] = {"map": "hz_spiral"}
    state = read_move(encoded(request)).state
    assert state.hazard_map.damage == {state.board.cell(0, 2): 28}


@pytest.mark.parametrize(
    ("latency", "seconds"), [("123", 0.123), (80, 0.08), ("", 0), ("nan", 0), ("-5", 0), (None, 0)]
)
def test_the_latency_is_read_if_it_makes_sense(latency, seconds):
    assert read_move(encoded(changed(("you", "latency"), latency))).latency == seconds


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("board",), None, '"board" must be an object, not null'),
        (("board", "width"), "5", '"board.width" must be a whole number'),
        (("board", "width"), True, '"board.width" must be a whole number'),
        (("board", "width"), 0, "impossible board"),
        (("board", "width"), 801, "limit of 2400 cells"),
        (("board", "food"), points((5, 0)), "board.food[0] is off the 5x3 board"),
        (("board", "food"), [[1, 1]], '"board.food[0]" must be an object'),
        (("board", "snakes", 0, "health"), 101, "health outside 0 to 100"),
        (("board", "snakes", 1, "id"), "snake-0", "another snake's id"),
        (OUR_BODY, [], "has no body"),
        (OUR_BODY, points((0, 2), (2, 2)), "gap"),
        (OUR_BODY, points((0, 2), (1, 2), (0, 2)), "crosses itself"),
        (OUR_BODY, points((0, 0), (1, 0)), "overlaps another snake"),
        (("you",), {"id": "stranger"}, '"you.id" is not among'),
        (("game", "timeout"), -1, '"game.timeout" must not be negative'),
        (("board", "hazards"), [{"x": 1}], '"board.hazards[0].y" is missing'),
    ],
)
def test_a_refusal_names_the_cause(path, value, message):
    with pytest.raises(DamagedError) as refusal:
        read_move(encoded(changed(path, value)))
    assert message in str(refusal.value)


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 10**5, b"9" * 9999], ids=len)
def test_malformed_json(body):
    with pytest.raises(DamagedError, match="malformed JSON"):
        read_move(body)


def test_what_the_engine_sends_in_other_modes_is_accepted():
    wrapped = changed(("game", "ruleset", "name"), "wrapped")
    for request in (
        changed(OUR_BODY, points((0, 2), (4, 2), (4, 2)), wrapped),
        changed(("board", "hazards"), points((0, 0), (0, 0))),
        changed(("board", "food"), None),
        changed(("board", "snakes"), [REQUEST["you"]]),
    ):
        assert read_move(encoded(request)).key == ("game", "snake-0")
    dead = changed(("board", "snakes"), [], changed(("you", "body"), points((-1, 2), (0, 2))))
    assert read_end(encoded(dead)) == ("game", "snake-0")


SCALARS = st.none() | st.booleans() | st.integers(-1, 6) | st.integers() | st.floats() | st.text()
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=4,
)
BODIES = st.lists(st.tuples(st.integers(0, 2), st.integers(1, 2)), max_size=3)


@settings(max_examples=150)
@given(
    st.binary()
    | st.builds(changed, st.sampled_from(list(paths(REQUEST))), VALUES).map(encoded)
    | BODIES.map(lambda pairs: encoded(changed(OUR_BODY, points(*pairs))))
)
def test_any_request_gets_one_clear_line_or_a_move_from_every_bot(body):
    try:
        question = read_move(body)
    except DamagedError as refusal:
        assert len(str(refusal).splitlines()) == 1
        assert len(str(refusal).encode()) < 250
        return
    senses, snake = Senses(question.state), question.snake
    for entrant in BOTS.values():
        *_, decision = entrant.make().think(senses, snake, 300)
        assert decision.route[0] in senses.board.neighbours[snake.body[0]]


@pytest.mark.parametrize(
    ("name", "map_name", "every", "turns"),
    [
        ("royale", "standard", 25, 18),
        ("standard", "royale", 7, 7),
        ("standard", "standard", 25, 0),  # The engine sends the setting in every game.
        ("royale", "royale", 0, 0),
        ("royale", "royale", "soon", 0),
    ],
)
def test_the_turns_until_the_zone_closes_in_follow_from_the_turn(name, map_name, every, turns):
    request = as_request(drawn("A < . \n . . . \n B < .")[0]) | {"turn": 7}
    settings = {"royale": {"shrinkEveryNTurns": every}}
    request["game"] |= {"map": map_name, "ruleset": {"name": name, "settings": settings}}
    assert read_move(json.dumps(request).encode()).state.shrinks_in == turns
