"""Every solo strategy, from worst to best."""

from snakesaver.solo.players.base import Player
from snakesaver.solo.players.cycle import CyclePlayer
from snakesaver.solo.players.planner import PlannerPlayer
from snakesaver.solo.players.search import SearchPlayer
from snakesaver.solo.players.simple import GreedyPlayer, RandomPlayer, WallPlayer

PLAYERS: dict[str, type[Player]] = {
    "wall": WallPlayer,
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "search": SearchPlayer,
    "cycle": CyclePlayer,
    "planner": PlannerPlayer,
}
