"""The weights of the evaluation for duels on the standard board, to which they are fitted.

A row is a feature of the longer snake, of the shorter one, or of both. The columns are early and
late in the game for each of three cases: level lengths, a narrow lead and a wide lead.
Features overlap, so one weight means little alone, and none holds on a larger board.
"""

from functools import lru_cache
from operator import mul

WEIGHTS = {
    "longer cells": (-0.16, -6.16, -0.26, -8.98, -2.31, -8.74),
    "longer inland": (1.83, 2.11, -0.78, 3.78, 0.46, 1.88),
    "longer open": (-0.16, 4.35, 0.73, 2.42, -4.32, 5.11),
    "longer log cells": (-0.56, 0.83, -0.67, 2.19, 1.25, 2.25),
    "longer tiny": (-1.36, -0.44, -1.73, -2.74, -1.54, -2.39),
    "longer cramped": (-0.42, -0.98, -2.69, -0.02, -3.01, -1.16),
    "longer food": (0.16, 0.36, 0.14, 0.24, -0.09, -0.12),
    "longer near food": (0.68, 0.62, 0.68, 0.37, -0.23, -0.03),
    "longer health": (0.1, 0.61, -0.1, 0.64, 0.07, 0.25),
    "longer hunger": (0.12, -1.1, 0.07, -1.45, 0.04, -1.12),
    "shorter cells": (0.16, 6.16, -2.76, 12.51, -2.47, 10.59),
    "shorter inland": (-1.83, -2.11, -3.22, -3.63, 0.72, -3.13),
    "shorter open": (0.16, -4.35, 2.47, -5.93, 0.63, -3.58),
    "shorter log cells": (0.56, -0.83, 0.71, -2.01, -0.03, -1.86),
    "shorter tiny": (1.36, 0.44, 2.32, 1.66, 1.52, 1.76),
    "shorter cramped": (0.42, 0.98, 0.78, 1.21, 0.81, 1.27),
    "shorter food": (-0.16, -0.36, -0.18, -0.48, 0.27, -0.04),
    "shorter near food": (-0.68, -0.62, -0.62, -0.47, 0.14, 0.21),
    "shorter health": (-0.1, -0.61, 0.47, -1.05, 0.3, 0.07),
    "shorter hunger": (-0.12, 1.1, 0.01, 1.98, 0.01, 0.78),
    "lead": (0.0, 0.0, 1.8, 0.22, 1.32, 0.49),
    "closeness": (0.0, 0.0, 0.08, -0.56, 0.44, -0.76),
}


def blend(longer: int, shorter: int, area: int) -> tuple[float, ...]:
    """Return the share of each column of WEIGHTS in a position with these two lengths.

    This is a tapered evaluation: it shifts from the early columns to the late ones as the snakes
    fill half the board, and from a lead of one towards a lead that cannot be caught.
    """
    late = min(1, 2 * (longer + shorter) / area)
    early = 1 - late
    if longer == shorter:
        return early, late, 0, 0, 0, 0
    narrow = 3 / (longer - shorter + 2)
    wide = 1 - narrow
    return 0, 0, early * narrow, late * narrow, early * wide, late * wide


@lru_cache(maxsize=256)
def blended_weights(longer: int, shorter: int, area: int) -> tuple[float, ...]:
    """Return one weight for each feature."""
    shares = blend(longer, shorter, area)
    return tuple(sum(map(mul, shares, row)) for row in WEIGHTS.values())
