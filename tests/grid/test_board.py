import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakesaver.grid.board import MAX_CELLS, Board, cells_in, fit_board
from snakesaver.grid.cycles import maze_cycle, zigzag_cycle
from snakesaver.grid.floods import find_route, flood
from tests.solo.games import boards

even_sides = st.integers(2, 10).map(lambda half: 2 * half)


@pytest.mark.parametrize(
    ("screen", "grid_size", "board"),
    [
        ((1920, 1080), 12, "20x12"),
        ((1920, 1080), 14, "24x14"),
        ((1920, 1080), 15, "24x14"),
        ((1920, 1080), 48, "64x36"),
        ((1080, 1920), 14, "14x24"),
        ((3440, 1440), 48, "70x30"),
        ((152, 112), 14, "18x14"),
        ((8000, 1), 4, "600x4"),
    ],
)
def test_a_board_is_fitted_to_its_screen(screen, grid_size, board):
    assert str(fit_board(screen, grid_size)) == board


@given(st.tuples(st.integers(0, 8192), st.integers(0, 8192)), st.integers(4, 48))
def test_any_screen_gets_a_playable_board(screen, grid_size):
    board = fit_board(screen, grid_size)
    assert board.width % 2 == board.height % 2 == 0
    assert 4 <= min(board.width, board.height) <= grid_size
    assert board.area <= MAX_CELLS


def test_cells_survive_masks_coordinates_and_pickling():
    board = pickle.loads(pickle.dumps(Board(5, 3)))
    assert sorted(cells_in(board.everywhere)) == list(board.cells)
    assert [board.cell(*board.xy(cell)) for cell in board.cells] == list(board.cells)
    for cell in board.cells:
        beside = [other for other in board.cells if board.distance(cell, other) == 1]
        assert board.around(board.bit[cell]) == board.mask(board.neighbours[cell])
        assert sorted(board.neighbours[cell]) == beside


@given(boards | st.builds(Board, even_sides, even_sides), st.integers(0, 999))
def test_a_cycle_visits_every_cell_once_and_closes(board, seed):
    for cycle in (maze_cycle(board, Random(seed)), zigzag_cycle(board)):
        assert sorted(cycle) == list(board.cells)
        assert all(board.distance(cell, cycle[place - 1]) == 1 for place, cell in enumerate(cycle))


@given(st.integers(1, 9), st.integers(2, 9), st.integers(0, 9999))
def test_a_flood_agrees_with_a_search_on_sets(width, height, seed):
    board, rng = Board(width, height), Random(seed)
    start, goal = rng.sample(board.cells, 2)
    blocked = [cell for cell in board.cells if cell != start and rng.random() < 0.4]
    rng.shuffle(blocked)
    opens_at = {cell: step for step, cell in enumerate(blocked, 1)}

    expected, frontier, seen = [], {start}, {start}
    while frontier:
        expected.append(frontier)
        around = {other for cell in frontier for other in board.neighbours[cell]} - seen
        frontier = {cell for cell in around if opens_at.get(cell, 0) <= len(expected)}
        seen |= frontier

    free, releases = board.everywhere & ~board.mask(blocked), [board.bit[c] for c in blocked]
    assert flood(board, board.bit[start], free, releases) == list(map(board.mask, expected))
    route = find_route(board, board.bit[start], free, releases, board.bit[goal])
    assert route[-1:] == [goal] * (goal in seen)
    assert all(cell in layer for cell, layer in zip(route, expected, strict=False))
    assert all(board.distance(*route[n : n + 2]) == 1 for n in range(len(route) - 1))
