"""Keep a process that runs for weeks as small as it was on its first day."""

import ctypes
import gc
import sys

M_MMAP_THRESHOLD = -3


def _call_glibc(name: str, *arguments: int) -> None:
    """Other C libraries have no such functions."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def keep_pictures_off_the_heap() -> None:
    """Left alone, glibc comes to put screen-sized pictures in the heap, and fragments it."""
    _call_glibc("mallopt", M_MMAP_THRESHOLD, 1 << 19)


def give_back() -> None:
    """Free what cycles hold, such as dropped caches, and return the heap's holes to the system."""
    gc.collect()
    _call_glibc("malloc_trim", 0)
