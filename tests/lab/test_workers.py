import os
import signal
import subprocess
import sys

import pytest

from snakesaver.errors import UserError
from snakesaver.lab.workers import start_workers

# Ctrl-C goes to the whole process group, at the moment when the first worker has been started.
INTERRUPTED_AS_WORKERS_START = """
import os, signal, sys
from multiprocessing.process import BaseProcess
from snakesaver.cli import main
start = BaseProcess.start
def start_and_interrupt(process):
    start(process)
    os.killpg(0, signal.SIGINT)
BaseProcess.start = start_and_interrupt
sys.exit(main(sys.argv[1:]))
"""


def test_results_come_in_order_however_they_are_batched():
    with start_workers(2) as workers:
        assert list(workers.map(abs, range(0, -100, -1), batch=3)) == list(range(100))


def test_a_killed_worker_is_one_line():
    with pytest.raises(UserError, match="was killed"), start_workers(2) as workers:
        list(workers.map(os._exit, [1]))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(
    "words", ["bench --board 4x4 --games 9", "tournament hungry tail", "evolve --generations 1"]
)
def test_ctrl_c_while_workers_start_ends_the_command_quietly(words):
    command = [sys.executable, "-c", INTERRUPTED_AS_WORKERS_START, *words.split(), "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    assert done.returncode == 128 + signal.SIGINT
    assert "Traceback" not in done.stderr
