"""The options of `bench`."""

from snakesaver.cli.parser import Parser, add_series, of_kind
from snakesaver.settings.table import STRATEGY


def add_bench(parser: Parser) -> None:
    who = f"{STRATEGY.allowed}; may be repeated (default: all of them)"
    parser.add_argument(
        "--strategy", type=of_kind(STRATEGY), action="append", metavar="NAME", help=who
    )
    add_series(parser, "20x12", 20)
    loop = "steps without food that count as a loop (default: 6 x cells)"
    parser.add_number("--stall-after", 1, 10**7, None, loop)
    parser.add_file("--plot", "draw steps per food as the board fills")
