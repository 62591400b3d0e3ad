"""Each desktop's inhibitors and locks, played by a stand-in on a real message bus."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from jeepney import HeaderFields, MessageType, new_error, new_method_return

from snakesaver.desktop.idle.sources import open_source
from snakesaver.desktop.system.dbus import DAEMON, Bus, Service
from snakesaver.desktop.system.desktops import close_overviews
from tests.desktop.harness import PATIENCE, Desktop, eventually
from tests.desktop.idle.driving import join_login
from tests.desktop.wayland import add_session_bus

MUFFIN = "org.cinnamon.Muffin.IdleMonitor"
MUFFIN_PATH = "/org/cinnamon/Muffin/IdleMonitor/Core"
LOGIN = "org.freedesktop.login1"
FREEDESKTOP = Service.named("org.freedesktop.ScreenSaver")
YES_NO = ("b", True), ("b", False)
SOME_NONE = ("as", ["a film"]), ("as", [])


def path_of(name):
    return "/" + name.replace(".", "/")


class StandIn(threading.Thread):
    """Owns `name`. `answers` maps (path, method, *arguments) to (signature, value)."""

    def __init__(self, desktop, name, answers):
        super().__init__(daemon=True)
        self.answers, self.calls, self.bus = answers, [], Bus()
        assert self.bus.call(DAEMON, "RequestName", "su", name, 0) == 1
        desktop.threads.append(self)
        self.start()

    def leave(self):
        self.bus.connection.sock.shutdown(socket.SHUT_RDWR)

    def run(self):
        connection = self.bus.connection
        with closing(connection), suppress(ConnectionError):  # The bus ends with the test.
            while message := connection.receive():
                if message.header.message_type == MessageType.method_call:
                    fields = message.header.fields
                    call = fields[HeaderFields.path], fields[HeaderFields.member], *message.body
                    self.calls.append(call)
                    if call in self.answers:
                        signature, value = self.answers[call]
                        connection.send(new_method_return(message, signature, (value,)))
                    else:
                        connection.send(new_error(message, f"{DAEMON.name}.Error.UnknownMethod"))


@pytest.fixture
def desktop(monkeypatch):
    with Desktop() as desktop:
        add_session_bus(desktop)
        desktop.threads = []
        join_login(desktop, monkeypatch)
        desktop.muffin = StandIn(desktop, MUFFIN, {(MUFFIN_PATH, "GetIdletime"): ("t", 4500)})
        yield desktop
    for thread in desktop.threads:
        thread.join()


@pytest.fixture
def source(desktop):
    with closing(open_source()) as source:
        yield source


def test_cinnamon_gives_the_idle_time_and_closes_its_overview(desktop, source):
    assert source.idle_seconds() == 4.5
    overview = "org.Cinnamon", "OverviewActive"
    shell = StandIn(
        desktop, "org.Cinnamon", {("/org/Cinnamon", "Get", *overview): ("v", YES_NO[0])}
    )
    close_overviews(source.bus)
    changes = [call[2:] for call in shell.calls if call[1] == "Set"]
    assert changes == [(*overview, ("b", False))]


def test_a_shell_that_does_not_answer_is_not_idle_and_has_not_gone(desktop, source):
    desktop.muffin.answers.clear()
    assert source.idle_seconds() == 0


@pytest.mark.parametrize(
    ("question", "name", "call", "answers"),
    [
        (
            "inhibited",
            "org.kde.Solid.PowerManagement.PolicyAgent",
            ("/org/kde/Solid/PowerManagement/PolicyAgent", "HasInhibition", 4),
            YES_NO,
        ),
        (
            "inhibited",
            "org.xfce.PowerManager",
            ("/org/freedesktop/PowerManagement/Inhibit", "HasInhibit"),
            YES_NO,
        ),
        *(
            ("inhibited", name, (path_of(name), "GetInhibitors"), SOME_NONE)
            for name in ("org.mate.ScreenSaver", "org.xfce.ScreenSaver")
        ),
        (
            "inhibited",
            LOGIN,
            (path_of(LOGIN), "Get", f"{LOGIN}.Manager", "BlockInhibited"),
            (("v", ("s", "sleep:idle")), ("v", ("s", "sleep:handle-power-key"))),
        ),
        *(
            ("locked", name, (path_of(name), "GetActive"), YES_NO)
            for maker in ("gnome", "cinnamon", "freedesktop", "mate", "xfce")
            for name in [f"org.{maker}.ScreenSaver"]
        ),
        (
            "locked",
            LOGIN,
            (f"{path_of(LOGIN)}/session/auto", "Get", f"{LOGIN}.Session", "LockedHint"),
            [("v", answer) for answer in YES_NO],
        ),
    ],
)
def test_each_service_is_believed(desktop, source, question, name, call, answers):
    ask = getattr(source, question)
    assert not ask()
    service = StandIn(desktop, name, {call: answers[0]})
    assert ask()
    service.answers[call] = answers[1]
    assert not ask()


def test_inhibitors_that_no_service_lists_last_until_undone_or_their_program_ends(desktop, source):
    StandIn(desktop, FREEDESKTOP.name, {})
    with closing(Bus()) as browser:
        for _ in range(2):
            browser.call(FREEDESKTOP, "Inhibit", "ss", "browser", "a video")
        browser.call(FREEDESKTOP, "UnInhibit", "u", 1)
        eventually(source.inhibited, "one video was left")
        browser.call(FREEDESKTOP, "UnInhibit", "u", 2)
        eventually(lambda: not source.inhibited(), "none was left")
        browser.call(FREEDESKTOP, "Inhibit", "ss", "browser", "a call")
        eventually(source.inhibited, "there was a call")
    eventually(lambda: not source.inhibited(), "the browser had closed")


def test_an_inhibit_call_that_nothing_received_does_not_keep_the_saver_away(source):
    with closing(Bus()) as browser:
        browser.call(FREEDESKTOP, "Inhibit", "ss", "browser", "a video")
        assert not source.inhibited()


def test_a_long_wait_for_input_ends_with_the_shell_though_the_bus_goes_on(
    desktop, source, monkeypatch
):
    monkeypatch.setattr("snakesaver.desktop.idle.sources.mutter.LONGEST_PAUSE", 0.1)
    desktop.muffin.answers[MUFFIN_PATH, "AddUserActiveWatch"] = "u", 1
    source.restart(0)
    assert source.wait_for_idle(0)
    desktop.muffin.answers[MUFFIN_PATH, "GetIdletime"] = "t", 10**9
    desktop.muffin.calls.clear()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(source.wait_for_input, 2 * PATIENCE)
        eventually(lambda: len(desktop.muffin.calls) >= 3, "it was asleep")
        desktop.muffin.leave()
        assert isinstance(waiting.exception(PATIENCE), ConnectionError)
