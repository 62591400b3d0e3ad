"""Draw the manual's strips of each player thinking: python -m tests.view.thinking.strips

Given a folder, it draws there a strip for each player in each style instead.
"""

import sys
from pathlib import Path

import pygame

from snakesaver.grid.board import Board
from snakesaver.view import playback
from snakesaver.view.drawing.sketch import opaque_surface
from tests.view.frames import STYLES, frames, make_show

PICTURES = Path(__file__).parents[3] / "docs" / "pictures"
SCREEN, GUTTER = (1280, 760), 8
# By player: the kind of thought, the theme in the manual, and the game.
MOMENTS = {
    "search": ("refusal", "aurora", {"seed": 1, "skip_to": 30}),
    "cycle": ("shortcut", "neon", {"seed": 1, "skip_to": 12}),
    "planner": ("no gaps, further", "garden", {"seed": 29, "skip_to": 29, "board": Board(16, 10)}),
    "arena": ("territory", "aurora", {"seed": 1, "scene": "arena", "strategy": "search"}),
}


def stopped_show(kind, size=SCREEN, least_surprise=0.8, **options):
    """Return a show that has just stopped to explain its first surprise of this kind."""
    show = make_show(size, **{"board": Board(14, 8), "speed": 30, "explain": True} | options)
    chooser = show.playback.scene.context.chooser
    chooser.overdue = 0
    chooser.wants = lambda thought: thought.kind == kind and thought.surprise >= least_surprise
    show.draw(opaque_surface(size))
    for _ in range(9000):
        show.advance(1 / 30)
        if show.playback.stops.explanation:
            return show
        if kind == "territory" and show.playback.steps_shown == 60:
            show.playback.explain()
        if show.playback.step and show.playback.steps_shown % 8 == 0:
            show.update(size)
    raise AssertionError(f"there was no {kind}")


def key_frames(show, size=SCREEN):
    """Return the picture just before each wipe or new clause, and one in the first clause."""
    explanation, film = show.playback.stops.explanation, []
    for surface in frames(show, size, 10):
        if explanation.is_clearing:
            break
        film.append((explanation.clause, surface.copy()))
    clauses = [[picture for n, picture in film if n == clause] for clause in range(film[-1][0] + 1)]
    chosen = [pictures[-1] for pictures in clauses if pictures]
    spare = 4 - len(chosen)
    return [clauses[0][len(clauses[0]) * (n + 1) // (spare + 2)] for n in range(spare)] + chosen


def strip(pictures):
    (width, height), rows = pictures[0].size, (len(pictures) + 1) // 2
    sheet = pygame.Surface((2 * width + GUTTER, rows * (height + GUTTER) - GUTTER))
    sheet.fill("grey50")
    for index, picture in enumerate(pictures):
        sheet.blit(picture, (index % 2 * (width + GUTTER), index // 2 * (height + GUTTER)))
    return pygame.transform.smoothscale_by(sheet, 0.625)


def draw(player, theme, path):
    kind, _, options = MOMENTS[player]
    show = stopped_show(kind, **{"strategy": player, "theme": theme} | options)
    pygame.image.save(strip(key_frames(show)), path)


def main(folder=None):
    pygame.font.init()
    playback.LONGEST_THOUGHT = playback.THINKING_SHARE = 1e6  # Time is simulated.
    for player, (_, manuals_theme, _) in MOMENTS.items():
        if folder:
            for theme in STYLES:
                draw(player, theme, Path(folder) / f"thinking-{player}-{theme}.png")
        elif player != "arena":
            draw(player, manuals_theme, PICTURES / f"{player}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
