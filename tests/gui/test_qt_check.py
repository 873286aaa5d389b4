import sys

import pytest

from riskeval_gui.errors import UserError
from riskeval_gui.gui import qt_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves Qt's libraries to the system")


@pytest.fixture
def desktop(monkeypatch):
    def lacking(*absent, platform="xcb"):
        monkeypatch.setenv("QT_QPA_PLATFORM", platform)
        monkeypatch.setenv("DISPLAY", "unused")
        monkeypatch.setattr(qt_check, "_loads", lambda name: name not in absent and "plugins" not in name)

    return lacking


def test_this_machine_can_run_the_tests():
    assert qt_check.require_qt() is None


def test_every_missing_library_is_named_with_its_package(desktop):
    desktop("libEGL.so.1", "libxcb-cursor.so.0")
    with pytest.raises(UserError, match=r"apt install libegl1 libxcb-cursor0\n.*libglvnd-egl xcb-util-cursor"):
        qt_check.require_qt()


def test_without_a_display_the_xcb_libraries_are_not_asked_for(desktop):
    desktop("libEGL.so.1", "libxcb-cursor.so.0", platform="offscreen")
    with pytest.raises(UserError, match="apt install libegl1\n"):
        qt_check.require_qt()


def test_no_display_points_to_the_command_line(desktop, monkeypatch):
    desktop()
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(UserError, match="riskeval report"):
        qt_check.require_qt()
