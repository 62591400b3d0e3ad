import errno
import os
import shutil
from pathlib import Path

import pytest

from snakesaver.arena.bots import find_entrant, listing
from snakesaver.arena.evolution import live, live_generation, saves
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.evolution.population import GenerationStats, Recipe, initial_population
from snakesaver.errors import UserError

SAMPLE = Path(__file__).parent / "version-1" / "generation-2.json"
TINY = Recipe(population=8, max_size=9, rounds=(1,), venues=())


@pytest.fixture(autouse=True)
def brief_games(monkeypatch):
    monkeypatch.setattr(live_generation, "FORAGING_TURNS", 1)
    monkeypatch.setattr(live_generation, "DUEL_TURNS", 2)


def learn(folder, generations, seed=1):
    learner = LiveEvolution(seed, folder, TINY)
    carry_on(learner, generations)
    return learner


def carry_on(learner, generations):
    goal = learner.generation + generations
    while learner.generation < goal:
        learner.work()
    learner.close()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def population_at(generation):
    return initial_population(TINY, 1)._replace(history=(GenerationStats(generation, 1, 1, 1, 1),))


def test_there_is_a_leader_to_show_at_once_and_nothing_is_written_yet(tmp_path):
    learner = LiveEvolution(1, tmp_path)
    learner.close()
    assert learner.leader.genome and learner.generation == 1 and not contents(tmp_path)


def test_it_carries_on_at_the_next_launch_as_if_unbroken(tmp_path):
    unbroken = learn(tmp_path / "unbroken", 3).population
    learn(tmp_path, 2)
    assert learn(tmp_path, 1, seed=99).population == unbroken
    assert list(contents(tmp_path)) == ["generation-3.json"]


def test_the_saved_leader_can_be_entered_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "data_folder", lambda: tmp_path)
    assert "leader" not in listing()
    with pytest.raises(UserError, match="--scene evolution"):
        find_entrant("leader")
    population = population_at(1)
    saves.save(tmp_path / "live", population)
    assert "leader" in listing()
    assert find_entrant("Leader").make.args == (population.contenders[0].genome,)


def test_saves_grow_rare(tmp_path, monkeypatch):
    saved = []
    monkeypatch.setattr(live, "LONGEST_SAVE_GAP", 4)
    monkeypatch.setattr(saves, "save", lambda _, population: saved.append(population.generations))
    learn(tmp_path, 36)
    assert saved[0] == 1 and saved[-1] == 36
    assert len([generation for generation in saved if generation > 24]) <= 4


def test_a_process_that_lags_never_sets_the_others_back(tmp_path):
    laggard = LiveEvolution(2, tmp_path, TINY)
    leader = learn(tmp_path, 3)
    carry_on(laggard, 2)
    assert saves.load(tmp_path).population == leader.population
    carry_on(laggard, 2)
    assert saves.load(tmp_path).population == laggard.population
    assert not leader.notices + laggard.notices


def test_a_process_stopped_in_the_middle_of_a_save_does_no_harm(tmp_path, monkeypatch):
    saves.save(tmp_path, population_at(1))
    fsync = os.fsync

    def overtaken(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        saves.save(tmp_path, population_at(9))

    monkeypatch.setattr(os, "fsync", overtaken)
    saves.save(tmp_path, population_at(2))
    assert saves.load(tmp_path).population.generations == 9


def test_a_save_that_is_overtaken_while_loading_is_no_damage(tmp_path, monkeypatch):
    saves.save(tmp_path, population_at(1))
    read_bytes = Path.read_bytes

    def overtaken(path):
        monkeypatch.setattr(Path, "read_bytes", read_bytes)
        saves.save(tmp_path, population_at(2))
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", overtaken)
    assert saves.load(tmp_path).population.generations == 2


def test_only_readable_saves_are_removed(tmp_path):
    saves.save(tmp_path, population_at(2))
    kept = ["generation-1.json", "notes.txt"]
    for name in kept:
        (tmp_path / name).write_text("?")
    saves.save(tmp_path, population_at(3))
    assert set(contents(tmp_path)) == {*kept, "generation-3.json"}


def test_a_version_1_save_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    learner = learn(tmp_path, 1)
    assert [record.generation for record in learner.population.history] == [1, 2, 3]
    assert not learner.notices


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("", "", "it is empty"),
        ("{", "{", "holds another generation"),
        ("]\n}", "", "bad JSON"),
        ('"duels": ', '"duels": -', '"duels" must be a number'),
        ('"generation": 2', '"generation": 1', "out of order"),
        ('"seed": "', '"seed": "x', '"seed" must be digits'),
        ('"contenders": [', '"contenders": [], "others": [', "8 to 1000 contenders"),
    ],
)
def test_a_damaged_save_is_set_aside_for_the_best_good_one(tmp_path, old, new, complaint):
    damaged = SAMPLE.read_text().replace(old, new) if old else ""
    shutil.copy(SAMPLE, tmp_path)
    (tmp_path / "generation-7.json").write_text(damaged)
    (tmp_path / "generation-7.json.damaged").write_text("earlier")
    learner = learn(tmp_path, 1)
    [notice] = learner.notices
    assert complaint in notice and notice.endswith("now generation-7.json.damaged-2")
    assert saves.load(tmp_path) == (learner.population, [], True) and learner.generation == 4
    assert (tmp_path / "generation-7.json.damaged-2").read_text() == damaged
    assert (tmp_path / "generation-7.json.damaged").read_text() == "earlier"


@pytest.mark.parametrize("trouble", ["needs a newer Snakesaver", "Input/output error"])
def test_a_save_that_may_be_good_is_left_alone(tmp_path, monkeypatch, trouble):
    def failing(path):
        raise OSError(errno.EIO, trouble)

    (tmp_path / SAMPLE.name).write_text(SAMPLE.read_text().replace('"version": 1', '"version": 2'))
    before = contents(tmp_path)
    with monkeypatch.context() as patch:
        if "error" in trouble:
            patch.setattr(Path, "read_bytes", failing)
        learner = LiveEvolution(1, tmp_path, TINY)
    carry_on(learner, 3)
    [notice] = learner.notices
    assert trouble in notice and contents(tmp_path) == before


def test_a_preview_carries_on_from_the_save_but_changes_nothing(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    for damaged in ([], ["generation-3.json"]):
        for name in damaged:
            (tmp_path / name).touch()
        before = contents(tmp_path)
        learner = LiveEvolution(1, tmp_path, TINY, saving=False)
        carry_on(learner, 2)
        assert learner.generation == 5 and contents(tmp_path) == before


def test_a_full_disk_is_reported_once_and_saving_resumes_when_it_clears(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    learner = learn(tmp_path, 1)
    before = contents(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        carry_on(learner, 3)
    assert contents(tmp_path) == before
    carry_on(learner, 1)
    [notice] = learner.notices
    assert "No space left" in notice and saves.load(tmp_path).population.generations == 5


def test_a_file_in_the_folders_place_is_reported_once(tmp_path):
    (tmp_path / "live").write_text("mine")
    assert len(learn(tmp_path / "live", 2).notices) == 1
    assert contents(tmp_path) == {"live": b"mine"}


def test_it_learns_without_a_home_folder(monkeypatch):
    def homeless():
        raise UserError("no home folder")

    monkeypatch.setattr(saves, "data_folder", homeless)
    learner = learn(None, 2)
    assert learner.generation == 3 and len(learner.notices) == 1
