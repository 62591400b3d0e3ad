import pytest

from snakesaver.grid.board import fit_board
from snakesaver.view.drawing.layout import lay_out


@pytest.mark.parametrize("screen", [(1920, 1080), (1920, 1200), (1080, 1920), (3440, 1440)])
@pytest.mark.parametrize("grid_size", [4, 6, 8, 14, 36])
def test_the_board_moves_against_burn_in_but_its_margins_look_equal(screen, grid_size):
    board = fit_board(screen, grid_size)
    areas = [lay_out(screen, board, int, arrangement=number).board for number in range(40)]
    assert len({area.topleft for area in areas}) > 10
    for area in areas:
        for margins in ((area.left, screen[0] - area.right), (area.top, screen[1] - area.bottom)):
            assert max(margins) <= 1.4 * min(margins)
