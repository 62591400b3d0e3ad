import json
import math
import pickle
from itertools import islice, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.arena.bots import find_entrant, line_up
from snakesaver.arena.bots.evolved import CHAMPION, FORECAST_STEPS, GenomeBot
from snakesaver.arena.genomes.features import FEATURES, Features
from snakesaver.arena.genomes.file import (
    champions_folder,
    read_genome,
    saved_champions,
    write_genome,
)
from snakesaver.arena.genomes.tree import (
    MAX_CONSTANT,
    MAX_DEPTH,
    MAX_SIZE,
    OPERATORS,
    evaluate,
    formula,
    size,
)
from snakesaver.arena.match import Match
from snakesaver.arena.rules import BoardState, Cause, new_snake
from snakesaver.arena.senses import Senses
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, Direction
from tests.arena.positions import drawn

SAMPLE = Path(__file__).parent / "version-1" / "genome.json"
quick = settings(max_examples=30)

genomes = st.recursive(
    st.sampled_from(list(FEATURES)) | st.floats(-MAX_CONSTANT, MAX_CONSTANT),
    lambda operand: st.one_of(
        st.tuples(st.just(name), *[operand] * each.arity) for name, each in OPERATORS.items()
    ),
    max_leaves=10,
)
text = st.text('a"\\\n\0é\u2028')  # Drawing from all of Unicode takes seconds to set up.
any_json = st.recursive(
    st.sampled_from([None, True, *FEATURES, *OPERATORS]) | st.floats() | st.integers() | text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(text, inner, max_size=2),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("genomes") / "mine.json"


def document(tree, version=1):
    return f'{{"format": "snakesaver-genome", "version": {version}, "tree": {tree}}}'


def balanced(name, leaf, levels):
    return leaf if levels == 1 else (name, *[balanced(name, leaf, levels - 1)] * 2)


def position(*bodies, food=(), health=100):
    board = Board(7, 5)
    snakes = [
        new_snake(board, seat, [board.cell(*point) for point in body], health)
        for seat, body in enumerate(bodies)
    ]
    return Senses(BoardState(board, tuple(snakes), board.mask(board.cell(*each) for each in food)))


@pytest.mark.parametrize(
    ("genome", "text"),
    [
        (("*", 2.0, ("+", "food", "room")), "2 * (food + room)"),
        (("+", "food", ("-", "room", ("*", 0.5, "danger"))), "food + room - 0.5 * danger"),
        (("-", "food", ("-", "room", "rival")), "food - (room - rival)"),
        (("/", "food", ("*", "room", "rival")), "food / (room * rival)"),
        (("neg", ("neg", ("min", "food", 10.0))), "-(-min(food, 10))"),
        (("ifneg", "lead", ("+", "food", 1.0), "rival"), "ifneg(lead, food + 1, rival)"),
    ],
)
def test_formulas_read_as_arithmetic(genome, text):
    assert formula(genome) == text


def test_operators_keep_their_version_1_meanings():
    senses = {"food": [-2.0, 3.0, 0.0], "room": [4.0, 0.0, 1.0]}
    expected = {
        ("+", "food", "room"): [2, 3, 1],
        ("-", "food", "room"): [-6, 3, -1],
        ("*", "food", "room"): [-8, 0, 0],
        ("/", "food", "room"): [-0.5, 3000, 0],
        ("min", "food", "room"): [-2, 0, 0],
        ("max", "food", "room"): [4, 3, 1],
        ("neg", "food"): [2, -3, 0],
        ("ifneg", "food", "room", 7.0): [4, 7, 7],
    }
    assert {genome: evaluate(genome, senses, 3) for genome in expected} == expected


def test_features_keep_their_version_1_meanings():
    #  . . . . . . .
    #  . . . B b b b
    #  a a A . . . .
    #  . . . . . . .
    #  . . * . . . *
    mine, theirs = [(2, 2), (1, 2), (0, 2)], [(3, 1), (4, 1), (5, 1), (6, 1)]
    senses = position(mine, theirs, food=[(2, 4), (6, 4)], health=10)
    snake = senses.snakes[0]
    up_right_down = Features(senses, snake, senses.exits(snake))
    expected = {
        "food": [1 - 7 / 12, 1 - 3 / 12, 1 - 1 / 12],
        "famine": [12 / 15, 8 / 15, 6 / 15],
        "rival": [1 - 1 / 12, 1 - 1 / 12, 1 - 3 / 12],
        "room": [1, 1, 1],
        "territory": [0, 0, 6 / 35],
        "claim": [0, 0, 0.5],
        "contested": [1, 1, 0],
        "danger": [1, 1, 0],
        "centre": [0.6, 1, 0.6],
        "health": [0.1] * 3,
        "lead": [-0.2] * 3,
        "hazard": [0] * 3,
    }
    assert expected.keys() == FEATURES.keys()
    for name, values in expected.items():
        assert up_right_down[name] == pytest.approx(values), name


def test_room_shrinks_in_a_pocket_and_a_shorter_head_is_no_danger():
    mine = [(1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (0, 4)]
    senses = position(mine, [(3, 0), (4, 0), (5, 0)])
    right_left = Features(senses, senses.snakes[0], senses.exits(senses.snakes[0]))
    assert right_left["room"] == [1, 1 / 12]
    assert (right_left["contested"], right_left["danger"]) == ([1, 0], [0, 0])


def test_features_allow_for_hazards_and_wrapped_edges():
    state, _ = drawn("~ ~ ~ . * \n ~ A . . . \n > ^ . . B", A=60)
    senses = Senses(state)
    up_right = Features(senses, state.snakes[0], senses.exits(state.snakes[0])[:2])
    assert up_right["hazard"] == [30 / 60, 0]
    state, _ = drawn(". . . . . \n A < . * . \n . . . . .", rules="wrapped")
    senses = Senses(state)
    up_tail_down_left = Features(senses, state.snakes[0], senses.exits(state.snakes[0]))
    assert up_tail_down_left["food"] == [1 - 3 / 8, 1 - 2 / 8, 1 - 3 / 8, 1 - 1 / 8]
    assert up_tail_down_left["centre"] == [1] * 4


def test_the_largest_trees_stay_finite():
    for tree in (balanced("*", 1000.0, 7), balanced("*", ("/", 1000.0, 5e-324), 6)):
        assert size(tree) == MAX_SIZE
        assert math.isfinite(evaluate(tree, {}, 1)[0])


@settings(quick, max_examples=25)
@given(genomes, st.integers(0, 99), st.sampled_from([(4, 4), (7, 5)]))
def test_any_genome_takes_an_exit_and_features_stay_in_range(genome, seed, sides):
    match = Match(Board(*sides), line_up(["hungry", "hunter"]), seed)
    for turn in islice(match.play(), 25):
        senses = Senses(turn.before)
        snake = senses.snakes[0]
        exits = senses.exits(snake)
        features = Features(senses, snake, exits)
        assert all(-1 <= value <= 1 for name in FEATURES for value in features[name])
        assert all(map(math.isfinite, evaluate(genome, features, len(exits))))
        [decision] = GenomeBot(genome).think(senses, snake, 1)
        route = list(decision.route)
        assert route[0] == snake.body[0] + senses.board.offsets[decision.direction]
        assert route[0] in exits or not exits
        assert all(senses.board.distance(*step) == 1 for step in pairwise(route))


def test_the_route_shown_is_the_one_the_genome_would_take():
    senses = position([(1, 2), (0, 2), (0, 1)], [(6, 0), (5, 0), (4, 0)], food=[(4, 4)])
    [decision] = GenomeBot("food").think(senses, senses.snakes[0], 1)
    route = [senses.board.xy(cell) for cell in decision.route]
    assert route == [(2, 2), (3, 2), (4, 2), (4, 3), (4, 4)][:FORECAST_STEPS]


def test_a_snake_alone_without_food_still_moves_and_ties_go_straight_on():
    senses = position([(3, 2), (4, 2), (5, 2)])
    genome = ("+", ("+", "rival", "lead"), ("+", "claim", "famine"))
    [decision] = GenomeBot(genome).think(senses, senses.snakes[0], 1)
    assert decision.direction is Direction.LEFT


def test_a_version_1_genome_opens():
    assert formula(read_genome(SAMPLE)) == "territory + ifneg(lead, 0.5 * food, rival) - danger"


@quick
@given(genomes)
def test_a_genome_survives_its_file(path, genome):
    write_genome(path, genome, 'by "me"\n')
    assert read_genome(path) == genome


def test_a_file_from_notepad_opens(path):
    path.write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    assert read_genome(path) == read_genome(SAMPLE)


def assert_read_or_refused(path):
    try:
        genome = read_genome(path)
    except UserError as error:
        assert str(error).startswith(str(path)) and str(error).isprintable()
    else:
        assert math.isfinite(evaluate(genome, dict.fromkeys(FEATURES, (1.0,)), 1)[0])


@quick
@given(any_json)
def test_any_tree_is_read_or_refused_in_one_line(path, tree):
    path.write_text(document(json.dumps(tree)))
    assert_read_or_refused(path)


@quick
@given(st.integers(0, 200), st.integers(0, 9), st.binary(max_size=3))
def test_any_damage_is_read_or_refused_in_one_line(path, start, length, junk):
    good = SAMPLE.read_bytes()
    path.write_bytes(good[:start] + junk + good[start + length :])
    assert_read_or_refused(path)


BAD_FILES = {
    "it is empty": "",
    "line 1, column 1": "territory + food",
    'no "format"': '["neg", "food"]',
    '"snakesaver-checkpoint"': '{"format": "snakesaver-checkpoint"}',
    '"tree" is missing': '{"format": "snakesaver-genome", "version": 1}',
    "needs a newer Snakesaver": document('"telepathy"', version=2),
    '"version" must be a number': document('"food"', version="true"),
    '"tree" is given twice': document('"food", "tree": "room"'),
    "not one of the features": document('"__import__"'),
    "not one of the operators": document('["**", 2, 3]'),
    "1 operands instead of 2": document('["+", 2]'),
    "true is not a number": document("true"),
    "NaN is not allowed": document("NaN"),
    "-Infinity is not allowed": document("-Infinity"),
    "Infinity is not from": document("1e999"),
    "not from -1000 to 1000": document("9" * 400),
    "too many digits": document("9" * 5000),
    "deeper than the limit": document('["neg", ' * MAX_DEPTH + "1" + "]" * MAX_DEPTH),
    "too deeply|deeper than|bad JSON": document("[" * 60_000),
    "the limit is 127": document(json.dumps(("neg", balanced("+", "food", 7)))),
    "limit of 64 KB": document('"food"') + " " * 70_000,
    "not UTF-8": document('"food"').encode("utf-16-le").decode(),
}


@pytest.mark.parametrize("complaint", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(path, complaint):
    path.write_text(BAD_FILES[complaint])
    with pytest.raises(UserError, match=complaint):
        find_entrant(str(path))


def test_a_path_works_as_a_bots_name(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write_genome(tmp_path / "Viper.json", "food", "")
    entrants = line_up(["~/Viper.json", str(tmp_path / "Viper.json")])
    assert [entrant.name for entrant in entrants] == ["Viper", "Viper#2"]
    senses = position([(3, 2), (4, 2), (5, 2)], food=[(3, 0)])
    [move] = pickle.loads(pickle.dumps(entrants[0])).make().think(senses, senses.snakes[0], 1)
    assert move.direction is Direction.UP


@pytest.mark.parametrize(
    ("word", "complaint"),
    [
        ("hungy", "not a bot: choose from"),
        ("", "not a bot: choose from"),
        ("missing.json", "missing.json: cannot be read"),
        ("~nobody-at-all/x.json", "cannot be read"),
        ("./", "not a file"),
        ("a\0.json", "not a possible name"),
    ],
)
def test_a_word_that_is_neither_bot_nor_file_is_refused(word, complaint):
    with pytest.raises(UserError, match=complaint):
        find_entrant(word)


def test_saved_champions_are_the_playable_ones_in_order():
    assert saved_champions() == []
    paths = [champions_folder() / f"champion-{number}.json" for number in (2, 10, 3)]
    for path in paths:
        write_genome(path, "food", "")
    paths.pop().write_text("{")
    assert saved_champions() == paths


def test_the_shipped_champion_beats_hungry():
    wins = 0
    for seed in range(20):
        match = Match(Board(11, 11), line_up(["evolved", "hungry"]), seed)
        list(match.play())
        wins += match.winner == 0
    assert wins >= 14


def test_the_shipped_champion_wins_most_games_on_the_default_board_and_seldom_starves():
    entrants, wins, starved = line_up(["evolved", "hungry", "cautious", "hunter"]), 0, 0
    for seed in range(100_100, 100_110):
        match = Match(Board(24, 14), entrants, seed)
        deaths = [(death.seat, death.cause) for turn in match.play() for death in turn.deaths]
        wins += match.winner == 0
        starved += deaths.count((0, Cause.STARVED))
    assert wins > 5 and not starved


def test_the_manual_gives_the_command_and_the_formula_of_the_shipped_champion():
    manual = (Path(__file__).parents[3] / "docs/reference/evolution.md").read_text(encoding="utf-8")
    assert json.loads(CHAMPION.read_text())["origin"] in manual
    assert formula(read_genome(CHAMPION)) in manual
