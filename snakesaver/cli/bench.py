"""The options of `bench`."""

from snakesaver.cli.parser import Parser, add_series, board, of_kind
from snakesaver.settings.table import LEVEL, STRATEGY


def add_bench(parser: Parser) -> None:
    who = f"{STRATEGY.allowed}; may be repeated (default: auto and every player)"
    parser.add_argument(
        "--strategy", type=of_kind(STRATEGY), action="append", metavar="NAME", help=who
    )
    where = f"{LEVEL.allowed} (default: open)"
    parser.add_argument(
        "--level", type=of_kind(LEVEL), default="open", metavar="NAME|FILE", help=where
    )
    add_series(parser, "20x12", 20)
    # As an object, the default can be told from a --board that was given.
    default_board = board(parser.get_default("board"))
    parser.set_defaults(board=default_board, default_board=default_board)
    loop = "steps without food that count as a loop (default: 6 x floor cells)"
    parser.add_number("--stall-after", 1, 10**7, None, loop)
    parser.add_file("--plot", "draw steps per food as the board fills")
