"""Compose a screen without playing a game, and see whether players fill a board."""

from random import Random

from snakesaver.grid.cycles import maze_cycle
from snakesaver.lab.bench import play
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.composition import Composition, Contents
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS
from tests.solo.games import referee


def still(screen, board, theme="aurora", sign=None, brightness=FULL_BRIGHTNESS):
    """Return a picture of the empty board."""
    contents = Contents(screen, board, shipped_themes()[theme], False, False, "off", sign)
    composition, surface = Composition(contents, 0), opaque_surface(screen)
    composition.update(Floor(board), [], [], brightness)
    composition.stage.paint(surface, surface.get_rect())
    return surface


def has_a_hamiltonian_cycle(board):
    """Whether the floor is what the proofs of `cycle` and `planner` need."""
    cycle = maze_cycle(board, Random(0))
    steps = zip(cycle, cycle[1:] + cycle[:1], strict=True)
    return sorted(cycle) == list(board.cells) and all(b in board.neighbours[a] for a, b in steps)


def is_filled_by(player, board, seed):
    return referee(board, play(player, board, None, seed)) == "filled"
