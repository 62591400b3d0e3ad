"""Run a show without a window."""

from snakesaver.settings.table import Settings
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS
from snakesaver.view.show import Show

STYLES = ("aurora", "neon", "garden", "python", "lcd")  # A theme of each.
PLAIN = {"strategy": "search", "level": "open", "rules": "standard", "theme": "aurora"}
PLAIN |= {"speed": 30, "grid_size": 14, "explain": False}


def make_show(size, seed=0, skip_to=0, *, board=None, folder=None, monitor=None, **settings):
    """Return a show in which nothing rotates unless `settings` say so."""
    chosen = Settings(**PLAIN | settings)
    return Show(chosen, size, seed, skip_to, board=board, folder=folder, monitor=monitor)


def frames(show, size, seconds, fps=30):
    surface = opaque_surface(size)
    show.invalidate()
    for _ in range(round(seconds * fps)):
        show.advance(1 / fps)
        show.draw(surface)
        yield surface


def last_frame(show, size, seconds, fps=30):
    *_, surface = frames(show, size, seconds, fps)
    return surface


def play_until(show, size, condition, fps=30):
    for surface in frames(show, size, 3600, fps):
        if condition():
            return surface
    raise AssertionError("it never happened")


def picture_of(stage, floor):
    stage.update(floor, [], FULL_BRIGHTNESS)
    picture = opaque_surface(stage.screen)
    stage.paint(picture, picture.get_rect())
    return picture


def pixels(surface):
    return surface.get_view("0").raw if surface.get_parent() is None else pixels(surface.copy())


def solo_snake(show):
    view = show.playback.view
    return view.finale.snakes[0] if view.finale else next(iter(view.snakes.values()))
