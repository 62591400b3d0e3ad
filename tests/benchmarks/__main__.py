"""Print the manual's timings: python -m tests.benchmarks [savers|frames|commands]"""

import sys

from tests.benchmarks import commands, frames, savers

PARTS = {"savers": savers, "frames": frames, "commands": commands}

for name in sys.argv[1:] or PARTS:
    PARTS[name].main()
