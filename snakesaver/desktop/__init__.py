"""Windows, monitors, the frame loop, each host's protocol, and installing."""

import os
import sys

# pygame greets on stdout when imported, and every import of it comes through this package.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# It would also load its sound libraries, which take 3 MB. It manages without them.
for _name in ("pygame.mixer", "pygame.mixer_music"):
    sys.modules.setdefault(_name, None)  # type: ignore[arg-type]
