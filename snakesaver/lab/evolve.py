"""`snakesaver evolve`: breed a champion without a window."""

import secrets
from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from snakesaver.arena.evolution import checkpoints
from snakesaver.arena.evolution.checkpoints import Checkpoint
from snakesaver.arena.evolution.generation import Generation, final
from snakesaver.arena.evolution.population import (
    GenerationStats,
    Population,
    Recipe,
    initial_population,
)
from snakesaver.arena.evolution.trials import play
from snakesaver.arena.genomes.file import champions_folder, read_genome, write_genome
from snakesaver.arena.genomes.tree import Genome, formula
from snakesaver.errors import UserError
from snakesaver.lab.report import plotting, with_progress
from snakesaver.lab.workers import Workers, start_workers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TRIALS_PER_BATCH = 3
HEADINGS = "generation  best  mean  distinct  diversity  leader"


def main(args: Namespace) -> int:
    if args.plot and args.out and args.plot.resolve() == args.out.resolve():
        raise UserError("--plot and --out name the same file")
    with plotting(args.plot) as figure:
        try:
            path, run = _resumed(args) if args.resume else _begun(args, args.out)
        except OSError as error:
            raise UserError(f"{error.filename}: cannot be used ({error.strerror})") from error
        print(f"{_command(run)}\ncheckpoint: {checkpoints.checkpoint_of(path)}", flush=True)
        champion = run.champion
        if champion is None:
            with start_workers(args.jobs) as workers:
                run, champion = _finish(path, run, workers)
        if checkpoints.is_kept(path):
            write_genome(path, champion, _command(run))
        else:
            _write_once(path, champion, _command(run))
        print(f"formula: {formula(champion)}\nchampion: {path}")
        if figure:
            _plot(figure, run.population.history)
    return 0


def next_population(recipe: Recipe, population: Population, workers: Workers) -> Population:
    """Play a generation, and return the population that it breeds."""
    generation = Generation(recipe, population)
    _play_out(generation, workers, f"generation {generation.number}")
    deque(generation.breed(), maxlen=0)
    return generation.population


def champion_of(recipe: Recipe, population: Population, workers: Workers) -> Genome:
    """Play the final, and return its winner."""
    play_off = final(recipe, population)
    _play_out(play_off, workers, "final")
    return play_off.ranked[0].genome


def _begun(args: Namespace, path: Path | None) -> tuple[Path, Checkpoint]:
    """Write a new run's first checkpoint, and return it after its champion's path."""
    if path is None:
        path = checkpoints.reserve_champion(champions_folder())
    elif path.is_dir():
        raise UserError(f"{path}: is a folder; --out takes the name of a file")
    elif path.exists():
        raise UserError(f"{path}: already exists; remove it or choose another --out")
    elif checkpoints.read_checkpoint(path):
        raise UserError(
            f"{checkpoints.checkpoint_of(path)}: holds an earlier run; "
            "use --resume, remove it or choose another --out"
        )
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    recipe = checkpoints.recipe_for(args.population or checkpoints.DEFAULT_POPULATION)
    run = Checkpoint(
        args.generations or checkpoints.DEFAULT_GENERATIONS, initial_population(recipe, seed)
    )
    checkpoints.write_checkpoint(path, run)
    return path, run


def _resumed(args: Namespace) -> tuple[Path, Checkpoint]:
    """Return the champion's path and the checkpoint of the run that --resume means."""
    path = args.out or checkpoints.champion_to_resume(champions_folder())
    if path is None or (run := checkpoints.read_checkpoint(path)) is None:
        missing = f"no checkpoint {f'for {path}' if path else f'in {champions_folder()}'}"
        if args.seed is None:
            raise UserError(f"{missing}; start a run without --resume")
        # Killed before its first checkpoint: the seed is enough to end in the same place.
        begun = _begun(args, path)
        print(f"{missing}, so starting from the beginning")
        return begun
    generations = max(run.generations, args.generations or 0)
    for option, value in (run.options | {"generations": generations}).items():
        if (given := getattr(args, option)) not in (None, value):
            raise UserError(
                f"{checkpoints.checkpoint_of(path)}: this run has --{option} {value}, not {given}"
            )
    if run.champion is None and path.exists() and not checkpoints.is_kept(path):
        raise UserError(f"{path}: already exists, and is not from this unfinished run; move it")
    return path, _extended(path, run, generations) if generations > run.generations else run


def _extended(path: Path, run: Checkpoint, generations: int) -> Checkpoint:
    """Return the run with more generations to breed, keeping a copy of any champion so far."""
    if run.champion is not None:
        if not checkpoints.is_kept(path):
            _write_once(path, run.champion, _command(run))
        kept = checkpoints.earlier_champion(path, run.generations)
        _write_once(kept, run.champion, _command(run))
        print(f"the champion so far is kept as {kept}")
    run = Checkpoint(generations, run.population)
    checkpoints.write_checkpoint(path, run)
    return run


def _write_once(path: Path, champion: Genome, origin: str) -> None:
    """Write a champion's file if it is missing. One that holds anything else is refused."""
    if not path.exists():
        write_genome(path, champion, origin)
    elif read_genome(path) != champion:
        raise UserError(f"{path}: holds another genome; move it, then use --resume")


def _finish(path: Path, run: Checkpoint, workers: Workers) -> tuple[Checkpoint, Genome]:
    """Breed the remaining generations and play the final, saving after each."""
    recipe = checkpoints.recipe_for(len(run.population.contenders))
    print(HEADINGS, flush=True)
    while run.population.generations < run.generations:
        run = run._replace(population=next_population(recipe, run.population, workers))
        checkpoints.write_checkpoint(path, run)
        number, best, mean, distinct, diversity = run.population.history[-1]
        print(
            f"{f'{number}/{run.generations}':>10}  {best:4.2f}  {mean:4.2f}  {distinct:8.0%}  "
            f"{diversity:9.0%}  {formula(run.population.contenders[0].genome)}",
            flush=True,
        )
    champion = champion_of(recipe, run.population, workers)
    run = run._replace(champion=champion)
    checkpoints.write_checkpoint(path, run)
    return run, champion


def _play_out(generation: Generation, workers: Workers, label: str) -> None:
    def played() -> Iterator[None]:
        for plans, points in generation.rounds():
            for earned in workers.map(play, plans, TRIALS_PER_BATCH):
                points.append(earned)
                yield

    deque(with_progress(played(), generation.trial_count, label), maxlen=0)


def _command(run: Checkpoint) -> str:
    """Return the command that repeats the run."""
    return "snakesaver evolve " + " ".join(f"--{k} {value}" for k, value in run.options.items())


def _plot(figure: "Figure", history: Sequence[GenerationStats]) -> None:
    fitness, variety = figure.subplots(2, sharex=True)
    generations, best, mean, distinct, diversity = zip(*history, strict=True)
    fitness.plot(generations, best, ".-", label="leader")
    fitness.plot(generations, mean, ".-", label="mean")
    fitness.set(ylabel="fitness (points per duel)", ylim=(0, 1.05))
    variety.plot(generations, distinct, ".-", color="C2", label="distinct genomes")
    variety.plot(generations, diversity, ".-", color="C4", label="choices that differ")
    variety.set(xlabel="generation", ylabel="diversity", ylim=(0, 1.05))
    variety.xaxis.get_major_locator().set_params(integer=True)
    for axes in fitness, variety:
        axes.legend(loc="lower right", ncols=2)
        axes.grid(alpha=0.3)
