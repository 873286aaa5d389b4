"""The third-party notices of a bundle, gathered from what goes into it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata, resources
from pathlib import Path

from bundle import HERE, NOTICES
from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = """RiskEval uses Qt and Qt for Python (PySide6, Shiboken6) under the GNU Lesser General Public License,
version 3. They are unmodified, and are loaded as shared libraries from the folder PySide6 inside this bundle, where
you may replace them. Their source is at https://download.qt.io/official_releases/, and the notices of the code that
Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""

Notice = tuple[str, str]


def write_notices(folder: Path, libraries: Iterable[Path]) -> Path:
    """`libraries` are the shared libraries in the bundle, where they were found."""
    notices = [*_python(), *_distributions(), *_qt(), *_fonts(), *_system(libraries)]
    index = "\n".join(f"  {title}" for title, _ in notices)
    texts = (f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text.strip()}\n" for title, text in notices)
    path = folder / NOTICES
    path.write_text("\n".join([f"RiskEval includes the following.\n\n{index}\n", *texts]), encoding="utf-8")
    return path


def is_system_library(path: Path) -> bool:
    return sys.platform == "linux" and path.as_posix().startswith(("/lib", "/usr/lib"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python() -> Iterator[Notice]:
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    text = next((_read(path) for path in places if path.exists()), "See https://docs.python.org/3/license.html")
    yield f"Python {sys.version.split()[0]}", text


def _distributions() -> Iterator[Notice]:
    """Everything that the product requires, directly or not."""
    found: dict[str, metadata.Distribution] = {}
    waiting = [metadata.distribution("riskeval")]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                distribution = metadata.distribution(requirement.name)
                if found.setdefault(distribution.name.lower(), distribution) is distribution:
                    waiting.append(distribution)
    for _, distribution in sorted(found.items()):
        paths = [Path(file.locate()) for file in distribution.files or () if _LICENCE_FILE.search(str(file))]
        texts = dict.fromkeys(_read(path) for path in paths if path.suffix not in (".py", ".pyc"))
        stated = " ".join(
            distribution.metadata.get_all("License-Expression") or distribution.metadata.get_all("License", [])
        )
        yield f"{distribution.name} {distribution.version}", "\n\n".join(texts) or f"Licence: {stated}"


def _qt() -> Iterator[Notice]:
    """Qt's wheels come without the text of their licence."""
    yield "Qt", "\n\n".join([_QT, *(_read(HERE / "licences" / name) for name in ("LGPL-3.0.txt", "GPL-3.0.txt"))])


def _fonts() -> Iterator[Notice]:
    for path in sorted(Path(str(resources.files("riskeval_resources")), "fonts").glob("*-OFL.txt")):
        yield f"The font {path.name.removesuffix('-OFL.txt')}", _read(path)


def _system(libraries: Iterable[Path]) -> Iterator[Notice]:
    """The libraries taken from a Debian or Ubuntu build machine, such as those of xcb."""
    names = [f"*/{path.resolve().name}" for path in libraries if is_system_library(path)]
    if not names or not shutil.which("dpkg-query"):
        return
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"The system library {package}", _read(path)
