"""The options of `status`."""

from snakesaver.cli.parser import Parser


def add_status(parser: Parser) -> None:
    parser.add_switch("--json", "print JSON instead of sentences")
