"""Windows, monitors, the frame loop, each host's protocol, and installing."""

import os

# pygame greets on stdout when imported, and every import of it comes through this package.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
