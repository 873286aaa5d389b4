"""Says in plain words why Qt cannot start on Linux, where Qt itself would abort. It imports no Qt."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr

# Each library with its package on Debian and on Fedora.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "libzstd"),
}
XCB_LIBRARIES = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def require_qt() -> None:
    """Raises a UserError if there is no display, or a system library is missing. Call it before importing Qt."""
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise UserError(tr("There is no display to open the window on. `riskeval report` works without one."))
    pyside = find_spec("PySide6")
    plugin = Path(pyside.origin or "").parent / f"Qt/plugins/platforms/libq{platform}.so" if pyside else None
    # Qt may find its libraries in places of its own, so they are looked for only once it has failed to load.
    if plugin and plugin.exists() and _loads(str(plugin)):
        return
    needed = QT_LIBRARIES | (XCB_LIBRARIES if platform == "xcb" else {})
    missing = {library: packages for library, packages in needed.items() if not _loads(library)}
    if missing:
        debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing.values(), strict=True))
        raise UserError(
            tr(
                "The window needs system libraries that are missing: {libraries}.\n"
                "On Debian or Ubuntu: sudo apt install {debian}\n"
                "On Fedora or RHEL: sudo dnf install {fedora}",
                libraries=", ".join(missing),
                debian=debian,
                fedora=fedora,
            )
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    try:
        require_qt()
    except UserError as error:
        sys.exit(str(error))
