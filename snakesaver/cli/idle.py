"""The options of `idle`."""

from snakesaver.cli.parser import Parser


def add_idle(parser: Parser) -> None:
    after = "start the saver after this many idle seconds (default: the idle_minutes setting)"
    parser.add_number("--after", 1, 24 * 60 * 60, None, after)
