"""`snakesaver bench`: play solo games without a window, and compare the strategies."""

import json
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.grid.levels import LEVELS, level_board, read_level
from snakesaver.lab.bench_results import PlayedGame, StrategyResults, plot
from snakesaver.lab.report import BENCH_RECORD, plotting, print_table, recording, with_progress
from snakesaver.lab.workers import Workers, start_workers
from snakesaver.solo.game import MOVE_LETTERS
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.simple import OneStepPlayer
from snakesaver.solo.strategies import Rotation, can_play, new_game, require_playable

LARGEST_BATCH = 50


class GameSetup(NamedTuple):
    player: str
    level: str
    seed: int


def play(
    player_name: str, board: Board, stall_after: int | None, seed: int, level: str = "open"
) -> PlayedGame:
    """Play one game to its end, and return what happened."""
    started = time.process_time()
    board = level_board(level, board, seed)
    game, player = new_game(player_name, board, seed, stall_after)
    position, moves, meals = game.position, [], []
    start = board.xy(position.body[0])
    while game.outcome is None:
        if decision := player.decide(position):
            length, hunger = len(position.body), position.hunger
            game.step(decision.direction)
            moves.append(MOVE_LETTERS[decision.direction])
            if len(position.body) > length:
                meals.append(hunger + 1)
    return PlayedGame(
        seed=seed,
        walls=board.walls,
        start=start,
        stall_after=game.stall_after,
        moves="".join(moves),
        outcome=game.outcome,
        meals=meals,
        seconds=time.process_time() - started,
    )


def _play_setup(board: Board, stall_after: int | None, setup: GameSetup) -> PlayedGame:
    return play(setup.player, board, stall_after, setup.seed, setup.level)


def play_series(
    workers: Workers, strategy: str, board: Board, level: str, seeds: range, stall_after: int | None
) -> Iterator[PlayedGame]:
    """Yield the games in order.

    A failure changes who plays next. So that every core has work, the workers assume that no game
    fails, and a game that they gave to the wrong player is played again.
    """

    def setups_if_none_fails() -> Iterator[GameSetup]:
        rotation = Rotation()
        for seed in seeds:
            player, name = rotation.player(strategy, board), rotation.levels(level)[0]
            yield GameSetup(player, name, seed)
            rotation = rotation.after(player, name, board)

    play_setup = partial(_play_setup, board, stall_after)
    games = workers.map(play_setup, setups_if_none_fails(), _games_per_batch(strategy, len(seeds)))
    rotation = Rotation()
    for setup, played in zip(setups_if_none_fails(), games, strict=True):
        player = rotation.player(strategy, board)
        if player != setup.player:
            played = play_setup(setup._replace(player=player))
        rotation = rotation.ended(played.outcome).after(player, setup.level, board)
        yield played


def _games_per_batch(strategy: str, games: int) -> int:
    """Return how many games to send to a worker at once."""
    if strategy in PLAYERS and issubclass(PLAYERS[strategy], OneStepPlayer):
        # Such a game can be over sooner than a message between processes.
        return 1 + min(LARGEST_BATCH, games // 100)
    return 1


def _record(strategy: str, board: Board, level: str, played: PlayedGame) -> dict[str, object]:
    entry: dict[str, object] = {"strategy": strategy, "width": board.width, "height": board.height}
    if level != "open":
        entry |= {"walls": sorted(played.walls), "start": played.start}
    entry |= {"seed": played.seed, "stall_after": played.stall_after}
    return entry | {"moves": played.moves, "outcome": played.outcome.value}


def _board_and_level(args: Namespace) -> tuple[Board, str]:
    """Return what to play on. A level file is read once, here, and becomes the board."""
    if args.level in LEVELS:
        return args.board, args.level
    board = read_level(Path(args.level))
    if args.board is not args.default_board and str(args.board) != str(board):
        raise UserError(f"--board {args.board}: {args.level} sets its own board, which is {board}")
    return board, "open"


def main(args: Namespace) -> int:
    board, level = _board_and_level(args)
    strategies = args.strategy or [name for name in ("auto", *PLAYERS) if can_play(name, board)]
    for strategy in strategies:
        require_playable(strategy, board)
    seeds = range(args.seed, args.seed + args.games)
    everyone = [StrategyResults(name, board) for name in dict.fromkeys(strategies)]
    where = str(board) if args.level == "open" else f"{board}, level {Path(args.level).name}"
    title = f"{args.games} games each on {where}, from seed {args.seed}"
    with (
        plotting(args.plot) as figure,
        recording(args.record, BENCH_RECORD) as record,
        start_workers(min(args.jobs, args.games)) as workers,
    ):
        for results in everyone:
            games = play_series(workers, results.strategy, board, level, seeds, args.stall_after)
            for played in with_progress(games, len(seeds), results.strategy):
                results.add(played)
                if args.record:
                    record(_record(results.strategy, board, args.level, played))
        if figure:
            plot(figure, title, everyone)
    if args.json:
        heading = {"board": str(board), "level": args.level, "seed": args.seed}
        print(json.dumps(heading | {"results": [results.summary() for results in everyone]}))
    else:
        print_table(title, [results.table_row() for results in everyone])
        print_table("Seeds to watch", [results.seeds_row() for results in everyone])
    return 0
