"""The options of `tournament`, `evolve` and `serve`.

Each function imports the defaults that it shows, so that other commands do not load the arena.
"""

from snakesaver.cli.parser import Parser, add_series

MOST_UNITS = 10**8
MOST_GENERATIONS = 10**5


def add_tournament(parser: Parser) -> None:
    from snakesaver.arena.bots.base import DEFAULT_BUDGET
    from snakesaver.arena.placing import STANDARD_SIDE
    from snakesaver.arena.rulesets import RULES, STANDARD

    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help="a bot's name, a genome file or an http:// address")
    add(
        "--rules", type=str.lower, choices=RULES, default=STANDARD.name, help="default: %(default)s"
    )
    add_series(parser, f"{STANDARD_SIDE}x{STANDARD_SIDE}", 100)
    parser.add_number("--budget", 1, MOST_UNITS, DEFAULT_BUDGET, "units of thinking for each move")


def add_evolve(parser: Parser) -> None:
    from snakesaver.arena.evolution.checkpoints import DEFAULT_GENERATIONS, DEFAULT_POPULATION
    from snakesaver.arena.evolution.population import MAX_POPULATION, MIN_POPULATION

    # With --resume, an option that is not given comes from the checkpoint.
    help = f"generations to breed in all (default: {DEFAULT_GENERATIONS})"
    parser.add_number("--generations", 1, MOST_GENERATIONS, None, help)
    help = f"genomes in each generation (default: {DEFAULT_POPULATION})"
    parser.add_number("--population", MIN_POPULATION, MAX_POPULATION, None, help)
    parser.add_seed(None, "breed the same champion each time (default: a random seed)")
    parser.add_jobs()
    parser.add_file("--out", "where the champion goes (default: the user's data folder)")
    parser.add_switch("--resume", "carry on from the checkpoint; more --generations extend a run")
    parser.add_file("--plot", "draw fitness and diversity by generation")


def add_serve(parser: Parser) -> None:
    add = parser.add_argument
    add("--bot", default="futures", help="a bot's name or a genome file (default: %(default)s)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_number("--port", 0, 65535, 8000, "the port to listen on; 0 picks a free one")
    parser.add_jobs()
