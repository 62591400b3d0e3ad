"""Version 1 genomes, which users keep, play the standard games that they played when released."""

import json
import zlib
from pathlib import Path

import pytest

from snakesaver.cli import main

GENOMES = Path(__file__).parent / "evolution" / "version-1"
EVERY_SAMPLE = "champion.json evolved.json every-feature.json genome.json"


@pytest.mark.parametrize(
    ("words", "turns", "checksum"),
    [
        ("champion.json genome.json --games 2", 354, 334433496),
        ("evolved.json every-feature.json --games 2", 427, 689754378),
        (f"{EVERY_SAMPLE} --board 19x12 --games 1", 375, 1931086383),
    ],
)
def test_the_same_seed_gives_the_same_moves(words, turns, checksum, tmp_path, monkeypatch):
    monkeypatch.chdir(GENOMES)
    record = tmp_path / "record"
    assert main(["tournament", *words.split(), "--jobs", "1", "--record", str(record)]) == 0
    moves = [sorted(json.loads(line)["moves"].items()) for line in record.read_text().splitlines()]
    assert (len(moves), zlib.crc32(json.dumps(moves).encode())) == (turns, checksum)
