from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.errors import UserError
from snakesaver.grid.board import Board, fit_board
from snakesaver.grid.levels import FAMILIES, level_board, read_level
from snakesaver.grid.levels.blocks import all_blocks, board_from_drawing, drawing_of, pieces

DRAWING = "#..#\n....\n.##.\n"


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=25)
@given(st.integers(2, 24), st.integers(2, 24), st.integers(0, 999))
def test_a_family_draws_one_connected_floor_with_walls_or_nothing(family, columns, rows, seed):
    if floor := FAMILIES[family].floor(columns, rows, Random(seed)):
        assert floor < all_blocks(columns, rows)
        # Only a picture has holes, such as eyes.
        assert len(pieces(floor)) == 1 or family == "silhouettes"


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("size", [(24, 14), (14, 24), (18, 14), (64, 36)])
def test_a_family_varies_with_the_seed_and_with_nothing_else(family, size):
    boards = [level_board(family, Board(*size), seed) for seed in range(8)]
    assert all(board.walls and (board.width, board.height) == size for board in boards)
    assert len(set(boards)) > 1
    assert boards[3] == level_board(family, Board(*size), 3)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("board", [Board(4, 4), Board(25, 14)])
def test_a_board_that_is_too_small_or_odd_plays_open(family, board):
    assert level_board(family, board, 0) == board


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_has_walls_from_its_smallest_size_on_any_common_screen(name):
    for screen, seed in product([(1920, 1080), (1080, 1920), (3440, 1440)], range(10)):
        assert level_board(name, fit_board(screen, FAMILIES[name].smallest), seed).walls


def test_floor_that_is_shut_in_is_drawn_but_not_played(tmp_path):
    letter = [".....", ".###.", ".#.#.", ".###.", ".#.#.", "....."]
    (tmp_path / "level").write_text("\n".join(letter))
    board = read_level(tmp_path / "level")
    assert board.shut_in == {(4, 4), (5, 4), (4, 5), (5, 5)} < board.walls
    assert board.area == 4 * 19
    assert drawing_of(board) == letter
    assert board_from_drawing(letter) == board


def test_a_picture_given_as_a_level_points_to_the_sign(tmp_path):
    with pytest.raises(UserError, match="set `sign`"):
        read_level(tmp_path / "logo.PNG")


def test_blocks_that_touch_at_a_corner_are_two_pieces():
    assert pieces({(0, 0), (1, 1), (2, 1)}) == [{(1, 1), (2, 1)}, {(0, 0)}]


@pytest.mark.parametrize(
    "text",
    [
        DRAWING,
        DRAWING.rstrip(),
        DRAWING.replace("\n", "\r\n"),
        DRAWING.replace("\n", "\r"),
        DRAWING.replace("\n", " \t\n"),
        "\ufeff" + DRAWING,
        f"\n  \n{DRAWING}\n\n",
        "  #..#\n  ....\n  .##.\n",
    ],
)
def test_a_file_sets_its_own_board_however_it_was_saved(tmp_path, text):
    (tmp_path / "level").write_bytes(text.encode())
    board = level_board(str(tmp_path / "level"), Board(24, 14), 0)
    assert (board.width, board.height, board.area) == (8, 6, 32)
    assert drawing_of(board) == DRAWING.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no drawing"),
        (b"\n\n...\n....\n....\n", "line 3: this row is 3 wide, but others are 4"),
        (b"....\n\n....\n", "line 2: this row is 0 wide"),
        (b".#\n#.\n", "at least two . of floor side by side"),
        (b"..\n.\xe9\n", "line 2, column 2: .* save the file as UTF-8"),
        (b"..\n.x\n", "line 2, column 2: use . for floor and # for wall, not 'x'"),
        (b"....\n. ..\n", "line 2, column 2: .* not a space"),
        ("..\n..\n".encode("utf-16"), "save it as UTF-8"),
        (b"....\n", "4 wide and 1 high, but each side must be at least 2"),
        (b"##\n#.\n", "at least two"),
        ((b"." * 30 + b"\n") * 21, "line 21, column 1: .* limit of 600 characters"),
        (b"." * 70_000, "limit of 64 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_with_its_place(tmp_path, content, message):
    (tmp_path / "level").write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_level(tmp_path / "level")
