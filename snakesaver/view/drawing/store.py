"""Keep pictures that were slow to draw, in bounded memory."""

import copyreg
import pickle
import zlib
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

import pygame
from pygame import Surface

Key = TypeVarTuple("Key")
Picture = TypeVar("Picture")  # A surface with alpha, or a tuple that holds some.

MOST_BYTES = 24_000_000


class Store:
    """Draws each picture once. Past `MOST_BYTES`, those longest unused are held compressed.

    Only cells of over about 200 pixels come to that.
    """

    def __init__(self) -> None:
        self._ready: OrderedDict[object, Any] = OrderedDict()
        self._packed: dict[object, bytes] = {}
        self._bytes = 0

    def keeping(self, draw: Callable[[*Key], Picture]) -> Callable[[*Key], Picture]:
        """Return `draw`, with its pictures kept. There must be few that it can be asked for."""
        ready, packed = self._ready, self._packed

        def kept(*arguments: *Key) -> Picture:
            key = draw, arguments
            if key in ready:
                ready.move_to_end(key)
            elif key in packed:
                self._add(key, pickle.loads(zlib.decompress(packed[key])))
            else:
                self._add(key, draw(*arguments))
            picture: Picture = ready[key]
            return picture

        return kept

    def _add(self, key: object, picture: object) -> None:
        self._bytes += _bytes_in(picture)
        while self._bytes > MOST_BYTES and self._ready:
            old_key, old = self._ready.popitem(last=False)
            self._bytes -= _bytes_in(old)
            if old_key not in self._packed:
                self._packed[old_key] = zlib.compress(pickle.dumps(old), 1)
        self._ready[key] = picture


def _bytes_in(picture: object) -> int:
    if isinstance(picture, tuple):
        return sum(map(_bytes_in, picture))
    return 4 * picture.width * picture.height if isinstance(picture, Surface) else 0


def _from_pixels(pixels: bytes, size: tuple[int, int]) -> Surface:
    return pygame.image.frombuffer(pixels, size, "BGRA") if pixels else Surface(size)


def _as_pixels(image: Surface) -> tuple[Any, ...]:
    return _from_pixels, (pygame.image.tobytes(image, "BGRA"), image.size)


copyreg.pickle(Surface, _as_pixels)
