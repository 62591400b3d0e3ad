"""macOS, through Core Graphics and IOKit.

Untried on a Mac: it follows Apple's documentation, and its tests use a stand-in for the frameworks.
"""

import ctypes
from ctypes import byref, c_bool, c_double, c_int, c_long, c_uint32, c_void_p

from snakesaver.desktop.idle.sources.base import PolledSource

FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"
COMBINED_SESSION_STATE = 0  # Counts input from remote control as well as from the hardware.
ANY_INPUT_EVENT = c_uint32(0xFFFFFFFF)
UTF8_ENCODING = 0x08000100
INT_TYPE = c_long(9)
DISPLAY_ASSERTIONS = ("PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion")


class MacSource(PolledSource):
    def __init__(self) -> None:
        self._foundation = ctypes.CDLL(FRAMEWORK.format("CoreFoundation"))
        self._graphics = ctypes.CDLL(FRAMEWORK.format("CoreGraphics"))
        self._iokit = ctypes.CDLL(FRAMEWORK.format("IOKit"))
        self._foundation.CFStringCreateWithCString.restype = c_void_p
        self._foundation.CFDictionaryGetValue.restype = c_void_p
        self._foundation.CFBooleanGetValue.restype = c_bool
        self._graphics.CGEventSourceSecondsSinceLastEventType.restype = c_double
        self._graphics.CGSessionCopyCurrentDictionary.restype = c_void_p
        self.locked()  # It raises outside a graphical login.

    def idle_seconds(self) -> float:
        since = self._graphics.CGEventSourceSecondsSinceLastEventType
        return float(since(COMBINED_SESSION_STATE, ANY_INPUT_EVENT))

    def inhibited(self) -> bool:
        levels = c_void_p()
        if self._iokit.IOPMCopyAssertionsStatus(byref(levels)) != 0 or not levels:
            return False
        asserted = any(self._number(levels, name) for name in DISPLAY_ASSERTIONS)
        self._foundation.CFRelease(levels)
        return asserted

    def locked(self) -> bool:
        session = c_void_p(self._graphics.CGSessionCopyCurrentDictionary())
        if not session:
            raise ConnectionError("there is no graphical login")
        flag = self._value(session, "CGSSessionScreenIsLocked")  # It is absent while unlocked.
        locked = bool(flag and self._foundation.CFBooleanGetValue(flag))
        self._foundation.CFRelease(session)
        return locked

    def _value(self, dictionary: c_void_p, name: str) -> c_void_p:
        """Return a dictionary's value, which lasts as long as the dictionary, or null."""
        foundation = self._foundation
        key = c_void_p(foundation.CFStringCreateWithCString(None, name.encode(), UTF8_ENCODING))
        value = c_void_p(foundation.CFDictionaryGetValue(dictionary, key))
        foundation.CFRelease(key)
        return value

    def _number(self, dictionary: c_void_p, name: str) -> int:
        number = c_int(0)
        if value := self._value(dictionary, name):
            self._foundation.CFNumberGetValue(value, INT_TYPE, byref(number))
        return number.value
