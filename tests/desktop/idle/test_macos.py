"""The macOS source against a stand-in for Apple's frameworks, called as C functions are."""

import ctypes
import itertools
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_double, c_int, c_long, c_uint32, c_void_p

import pytest

from snakesaver.desktop.idle.sources.macos import MacSource

UNDECLARED_FUNCTION = ctypes.CDLL(None)._FuncPtr


class Frameworks:
    def __init__(self):
        self.assertions, self.session = {"PreventUserIdleSystemSleep": 255}, {}
        self.owned = set()
        self._objects, self._callbacks = {}, []
        self._addresses = itertools.count(1 << 40, 8)  # Too large to survive being cut to an int.
        pointer = c_void_p
        for name, function, *types in [
            ("CGEventSourceSecondsSinceLastEventType", self._seconds, c_double, c_int, c_uint32),
            ("CGSessionCopyCurrentDictionary", lambda: self._create(self.session), pointer),
            ("IOPMCopyAssertionsStatus", self._copy_assertions, c_int, POINTER(pointer)),
            ("CFStringCreateWithCString", self._string, pointer, pointer, c_char_p, c_uint32),
            ("CFDictionaryGetValue", self._value, pointer, pointer, pointer),
            ("CFBooleanGetValue", self._objects.get, c_bool, pointer),
            ("CFNumberGetValue", self._number, c_bool, pointer, c_long, POINTER(c_int)),
            ("CFRelease", self.owned.remove, None, pointer),
        ]:
            self._callbacks.append(CFUNCTYPE(*types)(function))
            address = ctypes.cast(self._callbacks[-1], c_void_p).value
            setattr(self, name, UNDECLARED_FUNCTION(address))

    def _lend(self, value):
        if value is None:
            return None
        address = next(self._addresses)
        self._objects[address] = value
        return address

    def _create(self, value):
        if address := self._lend(value):
            self.owned.add(address)
        return address

    def _seconds(self, state, event_type):
        return 12.5 if (state, event_type) == (0, 0xFFFFFFFF) else -1

    def _copy_assertions(self, result):
        result[0] = self._create(self.assertions)
        return 0

    def _string(self, allocator, text, encoding):
        return self._create(text.decode())

    def _value(self, dictionary, key):
        return self._lend(self._objects[dictionary].get(self._objects[key]))

    def _number(self, number, kind, result):
        result[0] = self._objects[number]
        return True


@pytest.fixture
def mac(monkeypatch):
    frameworks = Frameworks()
    monkeypatch.setattr(ctypes, "CDLL", lambda path: frameworks)
    yield frameworks
    assert not frameworks.owned, "an object was never released"


def test_it_gives_the_time_since_any_input(mac):
    assert MacSource().idle_seconds() == 12.5


@pytest.mark.parametrize("name", ["PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion"])
def test_a_player_inhibits_it_and_music_does_not(mac, name):
    source = MacSource()
    assert not source.inhibited()
    mac.assertions[name] = 255
    assert source.inhibited()
    mac.assertions[name] = 0
    assert not source.inhibited()


def test_it_sees_the_lock_and_the_end_of_the_login(mac):
    source = MacSource()
    assert not source.locked()
    mac.session["CGSSessionScreenIsLocked"] = True
    assert source.locked()
    mac.session = None
    with pytest.raises(ConnectionError):
        source.locked()
