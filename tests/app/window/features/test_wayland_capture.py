"""Capturing through a stand-in for the desktop's portal, on a message bus of the test's own."""

import os
import shutil
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.pages import WORDS, encoded, scan, words_of

if sys.platform != "linux" or not (shutil.which("dbus-daemon") or os.environ.get("CI")):
    pytest.skip("needs D-Bus", allow_module_level=True)

import jeepney
from jeepney.io.blocking import open_dbus_connection
from PySide6.QtDBus import QDBusConnection

# Without a folder of services, so that it starts none of the machine's own.
CONFIGURATION = """<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


@pytest.fixture
def bus(user, save, monkeypatch):
    """Its address."""
    configuration = save(CONFIGURATION.encode(), "bus.conf")
    command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={configuration}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address, name = daemon.stdout.readline().strip(), uuid.uuid4().hex
        connection = QDBusConnection.connectToBus(address, name)
        monkeypatch.setattr(QDBusConnection, "sessionBus", lambda: connection)
        monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
        yield address
        QDBusConnection.disconnectFromBus(name)
        daemon.terminate()


def capture(user, bus, status, results):
    """Returns the options that the desktop was given."""

    def answer():
        while (call := portal.receive(timeout=120)).header.message_type.name != "method_call":
            pass
        _, options = call.body
        sender = call.header.fields[jeepney.HeaderFields.sender][1:].replace(".", "_")
        path = f"/org/freedesktop/portal/desktop/request/{sender}/{options['handle_token'][1]}"
        portal.send(jeepney.new_method_return(call, "o", (path,)))
        request = jeepney.DBusAddress(path, interface="org.freedesktop.portal.Request")
        portal.send(jeepney.new_signal(request, "Response", "ua{sv}", (status, results)))
        return options

    with open_dbus_connection(bus) as portal, ThreadPoolExecutor() as pool:
        portal.send_and_get_reply(jeepney.message_bus.RequestName("org.freedesktop.portal.Desktop"))
        answering = pool.submit(answer)
        user.press("Ctrl+Shift+X")
        assert not user.window.isVisible()
        user.wait(user.window.isVisible)
        return answering.result()


def test_the_desktops_screenshot_is_read_copied_and_removed(user, bus, save):
    path = save(scan(), "Bilder/Bildschirmfoto ä 1.png")
    assert capture(user, bus, 0, {"uri": ("s", path.as_uri())})["interactive"] == ("b", True)
    assert words_of(user.page()) == WORDS
    user.wait(user.clipboard.text)
    assert (user.clipboard.text().split(), path.exists()) == (WORDS, False)


def test_giving_up_brings_the_window_back(user, bus):
    capture(user, bus, 1, {})
    assert (user.window.workspace.documents, QApplication.activeModalWidget()) == ([], None)


def test_a_portal_that_fails_is_told_of(user, bus):
    capture(user, bus, 2, {})
    assert "Take a screenshot with its own tool" in user.dialog(QMessageBox).text()


def test_without_a_portal_it_explains_and_offers_paste(user, bus):
    user.clipboard.setImage(QImage.fromData(encoded(scan())))
    user.press("Ctrl+Shift+X")
    user.click("Paste", user.dialog(QMessageBox))
    assert words_of(user.page()) == WORDS
