import re
import shutil

import pytest

from snakesaver.arena.genomes.file import champions_folder
from snakesaver.files import ASSETS
from snakesaver.form.model import Tone
from snakesaver.settings.reading import load
from snakesaver.settings.table import TABLE, Group, Settings
from snakesaver.settings.themes import load_themes
from tests.form.stand_ins import WORKING, FakeComputer, open_model

MINE = "# Slow is restful.\nspeed = 12  # my favourite\ntheme = aurora\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "settings.toml").write_text(MINE)
    return tmp_path / "settings.toml"


@pytest.fixture
def computer():
    return FakeComputer()


@pytest.fixture
def model(path, computer):
    return open_model(path, computer)


def answer(model, label):
    (action,) = (each for each in model.dialog.actions if each.label == label)
    action.run()
    model.run_pending()


def press_install_button(model):
    model.install_actions[0].run()
    model.run_pending()


def labels(model):
    return [action.label for action in model.install_actions]


def test_the_window_takes_in_an_edit_made_elsewhere_and_keeps_its_own(model, path):
    model.draft.choose("speed", 50)
    path.with_name("themes.toml").write_text("[dawn]")
    path.write_text("speed = 99\ntheme = dawn\n")
    model.refresh()
    assert model.draft.settings == Settings(speed=50, theme="dawn")
    assert model.draft.changes == {"speed": 50}
    assert model.draft.options("theme")[-1].value == "dawn"


def test_an_edit_made_elsewhere_is_not_an_unsaved_change(model, path):
    path.write_text("speed = 99\n")
    model.refresh()
    model.ask_to_close()
    assert model.closed


def test_save_keeps_an_edit_that_was_made_elsewhere_meanwhile(model, path):
    model.draft.choose("theme", "ember")
    path.write_text(MINE.replace("12", "99") + "fps = 30\n")
    model.save_and_close()
    assert model.closed
    assert path.read_text() == MINE.replace("12", "99").replace("aurora", '"ember"') + "fps = 30\n"


def test_save_leaves_the_bots_alone_while_a_genome_is_missing(path, computer):
    path.write_text('bots = ["usb/mine.json", "tail"]\n')
    model = open_model(path, computer)
    model.draft.choose("speed", 12)
    model.save_and_close()
    assert path.read_text() == 'bots = ["usb/mine.json", "tail"]\nspeed = 12\n'


def test_restoring_the_defaults_removes_every_choice_and_keeps_the_comments(path, computer):
    path.write_text(MINE + "brightness = 100\n")
    model = open_model(path, computer)
    model.restore_defaults()
    model.save_and_close()
    assert path.read_text() == "# Slow is restful.\n# my favourite\n"


def test_restoring_the_defaults_keeps_a_setting_that_is_added_elsewhere_afterwards(model, path):
    model.restore_defaults()
    path.write_text(MINE + "fps = 30\n")
    model.save_and_close()
    assert load(path) == (Settings(fps=30), [])


def test_the_link_leaves_themes_to_start_from_and_replaces_none(model, path, computer):
    themes = path.with_name("themes.toml")
    model.open_folder()
    assert computer.calls == [("folder", path.parent)]
    assert load_themes(path.parent) == load_themes(None)
    themes.write_text(mine := re.sub(r"(?m)^# ", "", themes.read_text()))
    model.open_folder()
    model.refresh()
    assert (themes.read_text(), load_themes(path.parent).problems) == (mine, [])
    assert [each.value for each in model.draft.options("theme")[-2:]] == ["sunset", "harbour"]


def test_a_level_that_the_grid_has_no_room_for_is_named(model):
    model.draft.choose("level", ("open", "lettering"))
    assert not model.draft.problem("level")
    model.draft.choose("grid_size", 6)
    assert "no room for Lettering" in model.draft.problem("level")


def test_the_status_leaves_paths_to_the_details(model, computer):
    advice = "Add this line: exec /home/zoe/snakesaver idle"
    computer.now = WORKING._replace(sentences=[*WORKING.sentences, advice])
    model.refresh()
    assert model.status_text == WORKING.sentences[0]
    model.details_actions[0].run()
    assert advice in model.dialog.lines


def test_closing_asks_only_when_there_are_unsaved_changes(model):
    model.draft.choose("speed", 50)
    model.ask_to_close()
    answer(model, "Keep editing")
    assert (model.closed, model.dialog) == (False, None)
    model.draft.choose("speed", 12)
    model.ask_to_close()
    assert model.closed


@pytest.mark.parametrize(("label", "speed"), [("Discard", 12), ("Save", 50)])
def test_the_answer_on_closing_is_obeyed(model, path, label, speed):
    model.draft.choose("speed", 50)
    model.ask_to_close()
    answer(model, label)
    assert (model.closed, load(path).settings.speed) == (True, speed)


@pytest.mark.parametrize("press", [lambda model: model.save_and_close(), press_install_button])
def test_a_failed_save_keeps_the_choices_and_says_why(model, path, computer, press):
    model.draft.choose("speed", 50)
    path.unlink()
    path.mkdir()
    press(model)
    assert (model.closed, model.draft.edited, computer.calls) == (False, True, [])
    assert model.dialog.tone is Tone.BAD
    assert "not a file" in model.dialog.lines[0]


def test_a_backup_is_named_before_the_window_closes(path, computer):
    path.write_text("speed = 9", encoding="utf-16")
    model = open_model(path, computer)
    model.draft.choose("speed", 50)
    model.save_and_close()
    assert f"{path}.bak" in model.dialog.lines[0]
    answer(model, "Close")
    assert model.closed


def test_problems_are_listed_and_can_be_repaired(path, computer):
    path.write_text("speed = 999\njunk\n")
    model = open_model(path, computer)
    model.show_problems()
    assert len(model.problems) == 2
    answer(model, "Repair")
    assert (model.problems, load(path)) == ([], (Settings(speed=220), []))


def test_install_saves_the_choices_on_screen_first(model, path, computer):
    model.draft.choose("idle_minutes", 7)
    press_install_button(model)
    assert (computer.calls, load(path).settings.idle_minutes) == ([("install", 7)], 7)
    assert (model.dialog.tone, model.draft.edited) == (Tone.GOOD, False)
    assert model.dialog.lines == WORKING.sentences
    assert labels(model) == ["Uninstall"]


def test_an_install_that_will_not_be_seen_is_not_called_a_success(model, computer, monkeypatch):
    monkeypatch.setattr(computer, "installation", lambda _: WORKING._replace(will_start=False))
    press_install_button(model)
    assert model.dialog.tone is Tone.WARNING


def test_a_saver_that_will_not_start_can_be_installed_again(model, computer):
    computer.now = WORKING._replace(will_start=False)
    model.refresh()
    assert labels(model) == ["Install again", "Uninstall"]
    press_install_button(model)
    assert (model.dialog.tone, labels(model)) == (Tone.GOOD, ["Uninstall"])


def test_the_status_is_for_the_delay_on_screen(model, computer):
    model.draft.choose("idle_minutes", 20)
    assert model.status_is_stale
    model.refresh()
    assert (computer.minutes_asked_about, model.status_is_stale) == (20, False)


def test_a_file_that_cannot_be_saved_does_not_prevent_uninstalling(model, path, computer):
    computer.now = WORKING
    model.refresh()
    model.draft.choose("speed", 50)
    path.unlink()
    path.mkdir()
    press_install_button(model)
    answer(model, "Uninstall")
    assert computer.calls == [("uninstall",)]
    assert "not saved" in model.dialog.lines[-1]


def test_a_failed_install_says_why(model, computer):
    computer.failure = "the disk is full"
    press_install_button(model)
    assert (model.dialog.tone, model.dialog.lines) == (Tone.BAD, ["The disk is full."])


def test_an_older_version_is_upgraded(model, computer):
    computer.now = WORKING._replace(upgradable=True)
    model.refresh()
    assert labels(model) == ["Upgrade"]
    press_install_button(model)
    assert computer.calls == [("install", Settings.idle_minutes)]


@pytest.mark.parametrize(("runs_the_installed_copy", "last"), [(False, "Done"), (True, "Close")])
def test_uninstall_asks_first_and_ends_a_deleted_program(
    model, computer, runs_the_installed_copy, last
):
    computer.now, computer.runs_the_installed_copy = WORKING, runs_the_installed_copy
    model.refresh()
    press_install_button(model)
    answer(model, "Keep it")
    assert computer.calls == []
    press_install_button(model)
    answer(model, "Uninstall")
    answer(model, last)
    assert (computer.calls, model.closed) == ([("uninstall",)], runs_the_installed_copy)


def test_the_fullscreen_preview_has_the_unsaved_choices(model, path, computer):
    model.draft.choose("theme", "ember")
    model.fullscreen_action.run()
    model.run_pending()
    assert computer.calls == [("fullscreen", Settings(speed=12, theme="ember"))]
    assert path.read_text() == MINE


@pytest.mark.parametrize(
    ("scene", "hidden"),
    [
        ("solo", {"bots", "rules"}),
        ("arena", {"strategy", "level", "sign"}),
        ("evolution", {"bots", "rules", "strategy", "level", "sign"}),
        (("arena", "solo"), set()),
        ("rotate", set()),
    ],
)
def test_what_does_not_apply_to_the_scene_is_hidden(model, scene, hidden):
    model.draft.choose("scene", scene)
    shown = {setting.name for group in Group for setting in model.draft.settings_in(group)}
    assert shown == set(TABLE) - hidden


def test_players_and_rules_are_described_and_the_good_ones_come_first(model):
    for name in ("strategy", "bots", "rules"):
        assert all(option.description for option in model.draft.options(name))
    weak = ["for comparison" in option.label for option in model.draft.options("strategy")]
    assert weak == [False] * 5 + [True] * 3
    assert model.draft.options("bots")[0].value == "futures"


def test_a_champion_can_be_picked_and_saved_from_a_folder_with_a_comma(
    path, computer, home, monkeypatch
):
    for name in ("HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home / "Smith, Jo"))
    champions_folder().mkdir(parents=True)
    champion = str(shutil.copy(ASSETS / "evolved.json", champions_folder() / "viper.json"))
    model = open_model(path, computer)
    assert model.draft.options("bots")[-1][:2] == (champion, "viper")
    model.draft.set_seats("bots", champion, 1)
    model.save_and_close()
    assert load(path).settings.bots == (*Settings.bots, champion)


def test_the_line_up_stays_within_its_limits_and_keeps_its_order(model):
    draft = model.draft
    draft.choose("bots", ("tail", "hungry", "tail"))
    draft.set_seats("bots", "hunter", 9)
    assert draft.settings.bots == ("tail", "hungry", "tail", *["hunter"] * 5)
    draft.set_seats("bots", "hunter", 0)
    draft.set_seats("bots", "tail", 0)
    assert draft.settings.bots == ("tail", "hungry")


def test_a_games_length_follows_the_speed_and_the_grid(model):
    def length(speed, grid_size):
        model.draft.choose("speed", speed)
        model.draft.choose("grid_size", grid_size)
        return model.draft.game_length()

    assert "minutes, on 24x14 cells" in length(30, 14)
    assert re.search(r"minutes, on \d+x\d+ to \d+x\d+ cells", length("auto", "rotate"))
    assert "seconds, on 14x8 cells" in length(220, 8)
    assert "hours, on 64x36 cells" in length(30, 48)
    model.draft.choose("scene", "arena")
    assert re.fullmatch(r"A match .* minutes?, on 24x14 cells\.", length(30, 14))
    assert "seconds, on 14x8 cells" in length(220, 4)
