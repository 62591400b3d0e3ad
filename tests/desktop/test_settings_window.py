import pytest

from snakesaver.settings.reading import load
from snakesaver.settings.table import Settings
from snakesaver.view.theme import load_theme
from tests.desktop.harness import XDesktop, eventually, finish, pixels
from tests.desktop.test_fullscreen import board_area

MINE = "# Slow is restful.\nspeed = 12  # my favourite\ntheme = aurora # for now\nmystery = 1\n"
EMBER = load_theme("ember")
PLACES = {"ember": (272, 320), "grid 48": (557, 276), "defaults": (84, 558), "save": (1096, 558)}


@pytest.fixture
def desktop(home):
    with XDesktop("1280x720") as desktop:
        yield desktop


@pytest.fixture
def config(home):
    path = home / ".config/snakesaver/settings.toml"
    path.parent.mkdir(parents=True)
    path.write_text(MINE)
    return path


def open_form(desktop):
    process, window = desktop.saver("settings"), desktop.window("Snakesaver Settings")
    desktop.wait_for_play()
    return process, window


def click(desktop, window, place):
    desktop.xdotool("mousemove", "--window", window, *PLACES[place], "click", "1", "sleep", "0.3")


def test_a_change_by_mouse_is_previewed_saved_and_used(desktop, config):
    process, window = open_form(desktop)
    click(desktop, window, "ember")
    eventually(lambda: board_area(desktop.screenshot(), EMBER).width == 480, "the preview changed")
    click(desktop, window, "grid 48")
    click(desktop, window, "save")
    assert finish(process)[0] == 0
    assert config.read_text() == MINE.replace("aurora", '"ember"') + "grid_size = 48\n"
    desktop.saver()
    eventually(lambda: board_area(desktop.screenshot(), EMBER).width == 1280, "it was used")


def test_every_kind_of_field_works_by_keyboard(desktop, config):
    process, _ = open_form(desktop)
    desktop.xdotool("key", "Right", "Tab", "Tab", "sleep", "0.3", "key", "ctrl+a", "sleep", "0.3")
    desktop.xdotool("type", "tail, hungry")
    desktop.xdotool(
        "sleep", "0.3", "key", "Tab", "4", "5", "Right", "Down", "Down", "Down", "space"
    )
    desktop.xdotool("key", "Return")
    assert finish(process)[0] == 0
    assert load(config).settings == Settings(
        scene="arena", bots=("tail", "hungry"), speed=46, show_path=False
    )


def test_cancel_changes_nothing_and_defaults_changes_everything(desktop, config):
    process, window = open_form(desktop)
    click(desktop, window, "defaults")
    desktop.xdotool("key", "Escape")
    finish(process)
    assert config.read_text() == MINE
    process, window = open_form(desktop)
    click(desktop, window, "defaults")
    click(desktop, window, "save")
    finish(process)
    assert config.read_text() == MINE.replace("12", "30")


def test_a_failed_save_keeps_the_window_open_and_says_so(desktop, config):
    process, window = open_form(desktop)
    config.unlink()
    config.mkdir()

    def note():
        return pixels(desktop.window_picture(window).subsurface(640, 386, 512, 138))

    before = note()
    desktop.xdotool("key", "Return")
    eventually(lambda: note() != before, "it said why")
    assert process.poll() is None
