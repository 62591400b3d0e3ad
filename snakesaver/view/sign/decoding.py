"""Turn a PNG, JPEG or SVG file into an upright picture of a modest size."""

import io
import re
import zlib
from pathlib import Path

import pygame
from pygame import Surface

from snakesaver.errors import UserError
from snakesaver.settings.sign import DAMAGED, Header, read_header
from snakesaver.view.drawing.sketch import clear_surface

PIXELS_KEPT = 2_000_000  # As many as an island has on a 4K screen.
LONGEST_SIDE = 4096
LARGEST_SVG_MB = 2
LARGEST_SVG_ZOOM = 4
# For each EXIF orientation: whether to mirror it, and then the degrees to turn it anticlockwise.
ORIENTATIONS = {
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 90),
    6: (False, 270),
    7: (True, 270),
    8: (False, 90),
}
PNG_START = b"\x89PNG\r\n\x1a\n"
JPEG_START, JPEG_SCAN = b"\xff\xd8", b"\xff\xda"
JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7]")  # Any that ends a scan.
SVG_NOT_DRAWN = re.compile(rb"<(text|image|use)[\s>]")  # SDL would silently leave these out.


def decode(path: Path) -> Surface:
    """Return the picture, with premultiplied alpha. Raise UserError if it cannot be shown."""
    header = read_header(path)
    try:
        data = path.read_bytes()
        is_svg = data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        picture = _draw_svg(data, header) if is_svg else _decode_pixels(data, header)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror or error})") from error
    except pygame.error as error:
        raise UserError(f"{path}: {DAMAGED}") from error
    mirrored, degrees = ORIENTATIONS.get(header.orientation, (False, 0))
    return pygame.transform.rotate(pygame.transform.flip(picture, mirrored, False), degrees)


def _draw_svg(data: bytes, header: Header) -> Surface:
    if len(data) > LARGEST_SVG_MB * 10**6:
        raise UserError(f"larger than an SVG's limit of {LARGEST_SVG_MB} MB; export it as PNG")
    if found := SVG_NOT_DRAWN.search(data):
        raise UserError(f"its <{found[1].decode()}> cannot be drawn; export it as PNG")
    if b"</svg" not in data:
        raise UserError(DAMAGED)
    svg, size = data[data.find(b"<svg") :], _kept_size(header.width, header.height)
    page = pygame.image.load_sized_svg(io.BytesIO(svg), size)
    if ink := page.get_bounding_rect():  # A small drawing on a large page must still be sharp.
        zoom = min(page.width // ink.width, page.height // ink.height, LARGEST_SVG_ZOOM)
        if zoom > 1:
            page = pygame.image.load_sized_svg(io.BytesIO(svg), (zoom * size[0], zoom * size[1]))
            page = page.subsurface(page.get_bounding_rect())
    return _with_alpha(page)


def _decode_pixels(data: bytes, header: Header) -> Surface:
    if data.startswith(PNG_START) and not _is_whole_png(memoryview(data)[len(PNG_START) :]):
        raise UserError(DAMAGED)  # The decoder would print a complaint of its own.
    if data.startswith(JPEG_START):
        # SDL would show the first with a grey foot, and the second in wrong colours.
        if not JPEG_MARKER.search(data, data.rfind(JPEG_SCAN) + len(JPEG_SCAN)):
            raise UserError("damaged, as its end is missing")
        if header.channels == 4:
            raise UserError("its colours are CMYK, for print; save it as RGB")
    picture = pygame.image.load(io.BytesIO(data))
    size = min(picture.size, _kept_size(*picture.size))
    if picture.get_bitsize() == 24 and picture.get_colorkey() is None:  # Spare a photo a copy.
        return _with_alpha(pygame.transform.smoothscale(picture, size))
    return pygame.transform.smoothscale(_with_alpha(picture), size)


def _is_whole_png(chunks: memoryview) -> bool:
    """Return whether it has an end, and its chunks match their checksums."""
    while chunks and bytes(chunks[4:8]) != b"IEND":
        end = 8 + int.from_bytes(chunks[:4])
        if zlib.crc32(chunks[4:end]) != int.from_bytes(chunks[end : end + 4]):
            return False
        chunks = chunks[end + 4 :]
    return bool(chunks)


def _kept_size(width: float, height: float) -> tuple[int, int]:
    scale = min((PIXELS_KEPT / width / height) ** 0.5, LONGEST_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _with_alpha(picture: Surface) -> Surface:
    """Return it in 32 bits with premultiplied alpha. `convert_alpha` would need a display."""
    converted = clear_surface(picture.size)
    converted.blit(picture)
    return converted.premul_alpha_ip()
