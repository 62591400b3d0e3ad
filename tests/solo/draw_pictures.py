"""Draw the manual's pictures of the streets and the levels: python -m tests.solo.draw_pictures"""

from pathlib import Path

import pygame
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.grid.streets import Streets
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.thumbnail import thumbnail

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
INK, FAINT, BLOCK = "#1f2933", "#9aa5b1", "#e9edf2"
TWIN, EXIT = "#f9c66b", "#8fd3b6"
TILE = 288, 176


def draw_streets(axes, streets, title, shown, bold=()):
    """Draw the cells in `shown` on their blocks, with an arrow to each exit."""
    board = streets.board
    for cell in shown:
        x, y = board.xy(cell)
        if x % 2 == y % 2 == 0:
            axes.add_patch(Rectangle((x - 0.42, y - 0.42), 1.84, 1.84, color=BLOCK, zorder=0))
        axes.plot(x, y, "o", color=FAINT, markersize=3, zorder=2)
        for onward in set(streets.exits[cell]) & set(shown):
            colour, width = (INK, 1.8) if cell in bold else (FAINT, 1)
            gap = 17 if bold else 4
            arrow = {"arrowstyle": "-|>", "color": colour, "lw": width}
            arrow |= {"shrinkA": gap, "shrinkB": gap}
            axes.annotate("", board.xy(onward), (x, y), arrowprops=arrow)
    right, bottom = board.xy(max(shown))
    axes.set(xlim=(-0.6, right + 0.6), ylim=(bottom + 0.6, -0.6), aspect="equal")
    axes.set_title(title, color=INK, fontsize=12)
    axes.axis("off")


def streets_picture():
    board = Board(8, 6)
    streets = Streets(board)
    figure = Figure(figsize=(10, 4.2), dpi=100, layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(4, 3))
    draw_streets(left, streets, "The streets go round each block (grey)", board.cells)
    twins = board.cell(1, 3), streets.twin[board.cell(1, 3)]
    corner = [board.cell(x, y) for x in range(4) for y in range(4)]
    draw_streets(right, streets, "A junction: two twins share two exits", corner, twins)
    for name, colour, cells in (("twin", TWIN, twins), ("exit", EXIT, streets.exits[twins[0]])):
        for x, y in map(board.xy, cells):
            left.plot(x, y, "o", color=colour, markersize=13, zorder=1)
            right.plot(x, y, "o", color=colour, markersize=31, zorder=3)
            right.text(x, y, name, ha="center", va="center", color=INK, fontsize=10, zorder=4)
    figure.savefig(PICTURES / "streets.png")


def levels_picture():
    """Each family on the default board: once nearly empty, and once filled."""
    theme, (width, height) = shipped_themes()["aurora"], TILE
    sheet = pygame.Surface((4 * width, 4 * height))
    for index, level in enumerate(("open", *FAMILIES)):
        row, column = divmod(index, 2)
        for offset, (seed, fill) in enumerate(((3, 0.15), (2, 1))):
            tile = thumbnail(theme, level_board(level, Board(24, 14), seed), TILE, fill)
            sheet.blit(tile, ((2 * column + offset) * width, row * height))
    pygame.image.save(sheet, PICTURES / "levels.png")


if __name__ == "__main__":
    streets_picture()
    levels_picture()
