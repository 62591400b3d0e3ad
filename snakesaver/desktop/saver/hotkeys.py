"""What keys do in a saver that was started by hand. Each acts on every monitor."""

import string
from collections.abc import Sequence

import pygame
from pygame import Event

from snakesaver.desktop.saver.loop import Ending
from snakesaver.desktop.windows import sdl
from snakesaver.settings.table import SPEED
from snakesaver.view.show import Show

SPEEDS = (SPEED.least, 5, 8, 12, 20, 30, 45, 70, 100, 150, SPEED.most)
KEYS = """\
Space\tPause or resume
. (full stop)\tOne step
+ or Up\tFaster
- or Down\tSlower
W\tWhy it makes this move
N\tNext game
T\tNext theme
C\tNext scene
S\tNext strategy
P\tShow or hide the route
H\tShow or hide the score
F12\tSave a picture
O\tOpen the settings
?\tThis list
Esc\tLeave"""
STANDS_FOR = {
    pygame.K_UP: "+",
    pygame.K_DOWN: "-",
    pygame.K_RIGHT: ".",
    pygame.K_F1: "?",
    pygame.K_F12: "F12",
}
LATIN_LETTERS = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))  # By place on the keyboard.
LAST_LATIN = 0x24F


class Hotkeys:
    """The control that passes each key press on to every show."""

    def __init__(self, shows: Sequence[Show]) -> None:
        self._shows = shows

    def __call__(self, events: Sequence[Event], now: float) -> Ending | None:
        for event in events:
            if event.type != pygame.KEYDOWN:
                continue
            key = _meaning(event)
            if event.key == pygame.K_ESCAPE:
                return Ending.LEAVE
            if key == "o":
                return Ending.OPEN_SETTINGS
            # One show may have unpaused or closed its list by itself, so the first one decides.
            paused, helping = self._shows[0].paused, bool(self._shows[0].help)
            for show in self._shows:
                _press(key, show, paused, helping)
        return None


def _meaning(event: Event) -> str:
    """Return what a key typed, or under a layout of another alphabet the letter on its cap."""
    typed: str = event.unicode.lower()
    # Hebrew has punctuation on W's key, so a second key is asked too.
    is_latin = max(ord(typed[:1] or " "), sdl.key_at(pygame.KSCAN_S)) <= LAST_LATIN
    if event.scancode in LATIN_LETTERS and not (is_latin or typed in LATIN_LETTERS.values()):
        return LATIN_LETTERS[event.scancode]
    return STANDS_FOR.get(event.key) or typed


def _press(key: str, show: Show, paused: bool, helping: bool) -> None:
    settings = show.settings
    show.toast("")  # Any key clears the last message, and undims a paused picture.
    match key:
        case " ":
            show.paused = not paused
            show.toast("" if paused else "Paused")
        case ".":
            show.paused = True
            show.step_once()
        case "+" | "=":
            faster = (speed for speed in SPEEDS if speed > show.speed)
            _set_speed(show, min(faster, default=SPEED.most))
        case "-":
            slower = (speed for speed in SPEEDS if speed < show.speed)
            _set_speed(show, max(slower, default=SPEED.least))
        case "w":
            show.explain()
        case "F12":
            from snakesaver.view.keepsake import save_picture

            save_picture(show)
        case "n":
            show.next_game()
        case "t":
            show.next_theme()
        case "c":
            show.next_scene()
        case "s":
            show.next_strategy()
        case "p":
            show.change(show_path=not settings.show_path)
        case "h":
            show.change(show_hud=not settings.show_hud)
        case "?" | "/":
            show.help = None if helping else KEYS


def _set_speed(show: Show, speed: int) -> None:
    show.change(speed=speed)
    show.toast(f"Speed {speed}")
