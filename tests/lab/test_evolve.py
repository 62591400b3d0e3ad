import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from snakesaver import cli
from snakesaver.arena.evolution import checkpoints
from snakesaver.arena.evolution.population import Recipe
from snakesaver.arena.genomes import file as genome_file
from snakesaver.arena.genomes.file import read_genome, write_genome
from snakesaver.arena.genomes.tree import formula

SAMPLES = Path(__file__).parents[1] / "arena" / "evolution" / "version-1"
SMALL = ["--generations", "2", "--population", "8"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(genome_file, "data_folder", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def brief_recipe(population):
    venues = tuple(venue._replace(turn_limit=6, size=(7, 7)) for venue in checkpoints.VENUES)
    return Recipe(population, max_size=25, rounds=(2, 1), venues=venues)


@pytest.fixture
def evolve(capsys, monkeypatch):
    """Runs the command with very short games, and returns its status, output and errors."""
    monkeypatch.setattr(checkpoints, "recipe_for", brief_recipe)

    def run(*words):
        return cli.main(["evolve", "--jobs", "1", *words]), *capsys.readouterr()

    return run


@pytest.fixture
def interrupted(evolve, monkeypatch):
    """Runs the command, and stops it just before it writes checkpoint number `writes`, from 0."""

    def run(writes, *words):
        write_checkpoint, allowed = checkpoints.write_checkpoint, list(range(writes))

        def write_or_stop(*arguments):
            if not allowed:
                raise KeyboardInterrupt
            allowed.pop()
            write_checkpoint(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(checkpoints, "write_checkpoint", write_or_stop)
            assert evolve(*words)[0] == 130

    return run


def files_of(name):
    return Path(name).read_bytes(), Path(f"{name}.checkpoint").read_bytes()


def assert_refused(result, complaint):
    status, _, errors = result
    assert status == 2 and complaint in errors and errors.count("\n") == 1


def test_a_run_reports_each_generation_and_leaves_a_champion_and_a_plot(evolve):
    status, output, _ = evolve(*SMALL, "--seed", "1", "--out", "a.json", "--plot", "a.svg")
    assert status == 0 and "diversity" in output and "1/2" in output and "2/2" in output
    assert f"formula: {formula(read_genome(Path('a.json')))}\n" in output
    origin = json.loads(Path("a.json").read_text())["origin"]
    assert origin == "snakesaver evolve --generations 2 --population 8 --seed 1"
    assert "diversity" in Path("a.svg").read_text(encoding="utf-8")


def test_a_killed_run_on_two_jobs_resumes_to_the_same_files_as_an_unbroken_one(evolve):
    words = ["--generations", "6", "--population", "8", "--seed", "1"]
    assert evolve(*words, "--out", "whole.json")[0] == 0
    launch = [sys.executable, __file__, "evolve", *words, "--jobs", "2", "--out", "killed.json"]
    with subprocess.Popen(launch, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "1/6" in line)
        process.kill()
    assert evolve("--resume", "--out", "killed.json")[0] == 0
    assert files_of("killed.json") == files_of("whole.json")


@pytest.mark.parametrize("writes", range(4))
def test_a_run_stopped_at_any_stage_resumes_to_the_same_files(evolve, interrupted, writes):
    words = [*SMALL, "--seed", "1"]
    evolve(*words)
    interrupted(writes, *words)
    assert evolve("--resume", *([] if writes else words))[0] == 0
    assert files_of("champions/champion-2.json") == files_of("champions/champion-1.json")


def test_plain_runs_take_new_names_and_resume_finds_the_unfinished_one(evolve, interrupted):
    interrupted(1, *SMALL)
    assert "champion-2.json" in evolve(*SMALL)[1]
    assert "champion-1.json" in evolve("--resume")[1]
    assert read_genome(Path("champions/champion-1.json"))


def test_resuming_a_finished_run_only_restores_a_missing_champion(evolve):
    evolve(*SMALL, "--out", "a.json")
    before = files_of("a.json")
    status, output, _ = evolve("--resume", "--out", "a.json")
    assert status == 0 and "champion: a.json" in output and "2/2" not in output
    Path("a.json").unlink()
    evolve("--resume", "--out", "a.json")
    assert files_of("a.json") == before


@pytest.mark.parametrize("stop_at", [None, 0, 1, 2, 3])
def test_an_extended_run_ends_as_a_longer_one_and_keeps_its_first_champion(
    evolve, interrupted, stop_at
):
    evolve("--generations", "4", "--population", "8", "--seed", "1", "--out", "long.json")
    evolve(*SMALL, "--seed", "1", "--out", "a.json")
    first, extend = Path("a.json").read_bytes(), ["--resume", "--out", "a.json", "--generations=4"]
    if stop_at is not None:
        interrupted(stop_at, *extend)
        assert Path("a.json").read_bytes() == first
    assert evolve(*extend)[0] == 0
    assert files_of("a.json") == files_of("long.json")
    assert Path("a-after-2.json").read_bytes() == first


def test_a_plain_resume_extends_the_newest_run_again_and_again(evolve):
    evolve(*SMALL)
    for generations in "34":
        assert f"{generations}/{generations}" in evolve("--resume", "--generations", generations)[1]
    names = [path.stem for path in genome_file.saved_champions()]
    assert names == ["champion-1", "champion-1-after-2", "champion-1-after-3"]


def test_extending_a_run_replaces_no_other_genome(evolve):
    evolve(*SMALL, "--out", "a.json")
    for name in ("a-after-2.json", "a.json"):
        write_genome(Path(name), "lead", "mine")
        before = files_of("a.json")
        assert_refused(
            evolve("--resume", "--out", "a.json", "--generations", "3"), "another genome"
        )
        assert files_of("a.json") == before and read_genome(Path(name)) == "lead"


def test_nothing_earlier_is_overwritten(evolve, interrupted):
    interrupted(2, *SMALL, "--out", "a.json")
    assert_refused(evolve("--out", "a.json"), "use --resume")
    write_genome(Path("a.json"), "lead", "mine")
    before = files_of("a.json")
    assert_refused(evolve("--out", "a.json"), "already exists")
    assert_refused(evolve("--resume", "--out", "a.json"), "already exists")
    assert files_of("a.json") == before


def test_a_finished_run_does_not_claim_another_genome(evolve):
    evolve(*SMALL, "--out", "a.json")
    write_genome(Path("a.json"), "lead", "mine")
    assert_refused(evolve("--resume", "--out", "a.json"), "holds another genome")
    assert read_genome(Path("a.json")) == "lead"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--resume --out a.json --seed 0", "has --seed 1, not 0"),
        ("--resume --out a.json --population 9", "has --population 8, not 9"),
        ("--resume --out a.json --generations 2", "has --generations 3, not 2"),
        ("--resume --out b.json", "no checkpoint for b.json"),
        ("--resume", "no checkpoint in"),
        ("--resume --out damaged.json", "not a valid checkpoint"),
        ("--out damaged.json", "not a valid checkpoint"),
        ("--out .", "is a folder"),
        ("--out a.json.checkpoint/b.json", "cannot be written"),
        ("--out b.svg --plot b.svg", "the same file"),
        ("--plot b.txt", "must end in"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(evolve, folder, words, complaint):
    shutil.copy(SAMPLES / "run.json.checkpoint", "a.json.checkpoint")
    Path("damaged.json.checkpoint").write_text("{")
    before = set(folder.iterdir())
    assert_refused(evolve(*words.split()), complaint)
    assert set(folder.iterdir()) == before


def test_a_version_1_checkpoint_resumes(evolve):
    shutil.copy(SAMPLES / "run.json.checkpoint", "run.json.checkpoint")
    status, output, _ = evolve("--resume", "--out", "run.json")
    assert status == 0 and "3/3" in output and "2/3" not in output


if __name__ == "__main__":  # The command with very short games, in a process that can be killed.
    checkpoints.recipe_for = brief_recipe
    cli.main(sys.argv[1:])
