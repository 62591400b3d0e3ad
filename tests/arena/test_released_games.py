"""A seed's standard game stays as it was released, for the simple bots and version 1 genomes."""

import json
import zlib
from pathlib import Path

import pytest

from snakesaver.cli import main

GENOMES = Path(__file__).parent / "evolution" / "version-1"


@pytest.mark.parametrize(
    ("words", "turns", "checksum"),
    [
        ("hungry hunter --board 24x14 --seed 3 --games 1", 363, 3185869108),
        ("hungry cautious hunter tail --games 5", 1085, 3495374920),
        ("champion.json genome.json hunter --games 5", 525, 3405211001),
        ("champion.json hungry tail cautious hunter --board 19x12 --games 1", 381, 629184660),
    ],
)
def test_the_same_seed_gives_the_same_moves(words, turns, checksum, tmp_path, monkeypatch):
    monkeypatch.chdir(GENOMES)
    record = tmp_path / "record"
    assert main(["tournament", *words.split(), "--jobs", "1", "--record", str(record)]) == 0
    moves = [sorted(json.loads(line)["moves"].items()) for line in record.read_text().splitlines()]
    assert (len(moves), zlib.crc32(json.dumps(moves).encode())) == (turns, checksum)
