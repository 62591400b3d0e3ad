"""The options of `tournament`, `evolve` and `serve`."""

from snakesaver.cli.parser import Parser, add_series


def add_tournament(parser: Parser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="a bot's name or a genome file")
    add_series(parser, "11x11", 100)
    parser.add_number("--budget", 1, 10**8, None, "units of work that a bot may think for a move")


def add_evolve(parser: Parser) -> None:
    parser.add_number("--generations", 1, 10**5, None, "generations to breed (default: 20)")
    parser.add_number("--population", 8, 1000, None, "genomes in each generation (default: 40)")
    parser.add_seed(None, "breed the same champion each time (default: a random seed)")
    parser.add_jobs()
    parser.add_file("--out", "where the champion goes (default: the user's data folder)")
    parser.add_switch("--resume", "carry on from the run's checkpoint")
    parser.add_file("--plot", "draw fitness and diversity by generation")


def add_serve(parser: Parser) -> None:
    add = parser.add_argument
    add("--bot", default="futures", help="a bot's name or a genome file (default: %(default)s)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_number("--port", 0, 65535, 8000, "the port to listen on; 0 picks a free one")
    parser.add_jobs()
