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
OVERHEAD = 1000  # Bytes that even the smallest picture takes.


class Store:
    """Draws each picture once. Past `most_bytes`, the least used are compressed or dropped."""

    def __init__(self, most_bytes: float) -> None:
        self._bytes_left = most_bytes
        self._ready: OrderedDict[object, tuple[Any, bool]] = OrderedDict()
        self._packed: dict[object, bytes] = {}

    def keeping(
        self, draw: Callable[[*Key], Picture], for_good: bool = True
    ) -> Callable[[*Key], Picture]:
        """Return `draw`, with its pictures kept. To keep them `for_good`, there must be few."""
        ready, packed = self._ready, self._packed

        def kept(*arguments: *Key) -> Picture:
            key = draw, arguments
            if key in ready:
                ready.move_to_end(key)
            elif key in packed:
                self._add(key, pickle.loads(zlib.decompress(packed[key])), for_good)
            else:
                self._add(key, draw(*arguments), for_good)
            picture: Picture = ready[key][0]
            return picture

        return kept

    def _add(self, key: object, picture: object, for_good: bool) -> None:
        self._bytes_left -= _bytes_in(picture)
        while self._bytes_left < 0 and self._ready:
            old_key, (old, is_wanted) = self._ready.popitem(last=False)
            self._bytes_left += _bytes_in(old)
            if is_wanted and old_key not in self._packed:
                self._packed[old_key] = zlib.compress(pickle.dumps(old), 1)
        self._ready[key] = picture, for_good


def _bytes_in(picture: object) -> int:
    if isinstance(picture, tuple):
        return sum(map(_bytes_in, picture))
    return OVERHEAD + 4 * picture.width * picture.height if isinstance(picture, Surface) else 0


def _from_pixels(pixels: bytes, size: tuple[int, int]) -> Surface:
    return pygame.image.frombuffer(pixels, size, "BGRA") if pixels else Surface(size)


def _as_pixels(image: Surface) -> tuple[Any, ...]:
    return _from_pixels, (pygame.image.tobytes(image, "BGRA"), image.size)


copyreg.pickle(Surface, _as_pixels)
