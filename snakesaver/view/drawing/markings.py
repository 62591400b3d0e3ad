"""The markings that tell rivals apart without colour. A seat has the same one in every style."""

from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.sketch import Point, ellipse

SOLO_PATTERN = 0  # The style's own.
FLANK = 0.33  # How far the markings reach from the spine.


def _box(start: float, end: float, left: float, right: float) -> list[Point]:
    """Return a rectangle with enough points along it to follow a bend."""
    places = [start + (end - start) * step / 8 for step in range(9)]
    return [(along, left) for along in places] + [(along, right) for along in places[::-1]]


def _diamond() -> list[Point]:
    half = [(step / 8, 0.25 - abs(step - 4) / 16) for step in range(9)]
    return half + [(along, -aside) for along, aside in half[::-1]]


# By pattern, the outlines on one cell of body, for `Spine.patch`.
MARKINGS: list[list[list[Point]]] = [
    [],
    [],  # Plain.
    [ellipse((0.5, 0), 0.2, 0.18)],  # Spots.
    [_box(start, start + 0.22, -FLANK, FLANK) for start in (0.14, 0.64)],  # Bands.
    [_box(0, 1, -0.095, 0.095)],  # A stripe.
    [_diamond()],
    [_box(0, 0.5, -FLANK, 0), _box(0.5, 1, 0, FLANK)],  # Checks.
    [_box(0, 1, aside - 0.05, aside + 0.05) for aside in (-0.15, 0.15)],  # Two stripes.
    [ellipse((along, aside), 0.08, 0.08) for along in (0.25, 0.75) for aside in (-0.15, 0.15)],
]


def pattern_of(seat: int) -> int:
    return SOLO_PATTERN if seat == SOLO_SEAT else 1 + seat % (len(MARKINGS) - 1)
