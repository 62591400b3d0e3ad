"""Keep a process that runs for weeks as small as it was on its first day."""

import ctypes
import gc
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def _call_glibc(name: str, *arguments: int) -> None:
    """Call a glibc function; do nothing under another C library."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def keep_pictures_off_the_heap() -> None:
    """Have glibc map large blocks separately. In the heap, screen-sized pictures fragment it."""
    _call_glibc("mallopt", M_MMAP_THRESHOLD, 1 << 19)
    # Each batch of frames takes and frees a megabyte or two, which would be faulted in anew.
    _call_glibc("mallopt", M_TRIM_THRESHOLD, 4 << 20)


def give_back() -> None:
    """Free what cycles hold, such as dropped caches, and return the heap's holes to the system."""
    gc.collect()
    _call_glibc("malloc_trim", 0)
