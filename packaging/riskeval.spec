# PyInstaller's recipe for the bundle: a windowed program and a console one that share their libraries.
import re
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from riskeval_gui import __version__

sys.path.insert(0, SPECPATH)
from bundle import CONSOLE, NAME, WINDOWED
from notices import is_system_library, write_notices

# What the libraries import only optionally, or the product never reaches.
UNUSED_MODULES = [
    "PIL._avif", "PySide6.QtNetwork", "matplotlib", "pip", "pyarrow._azurefs", "pyarrow._flight", "pyarrow._gcsfs",
    "pyarrow._s3fs", "pyarrow.flight", "pyarrow.tests", "pydoc_data", "pyqtgraph.examples", "pyqtgraph.opengl",
    "pytest", "readline", "setuptools", "tkinter",
]
UNUSED_FILES = re.compile(
    r"arrow_(azure|flight|gcs|python_flight|s3)|pyarrow/(include|src|tests)|sklearn/datasets/(data|images|tests)/"
    r"|opengl32sw|plugins/(egldeviceintegrations|generic|networkinformation|tls)/|libq(eglfs|gtk3|vnc)|Qt6EglF"
    r"|translations/(?!qtbase_zh_CN)"
)


def needed(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_orphans(binaries):
    """On Linux, leaves out the system libraries that came only with a file left out above, such as all of GTK."""
    own = [entry for entry in binaries if not is_system_library(Path(entry[1])) or "python" in entry[0]]
    linked = {name for _, source, _ in own for name, _ in get_imports(source)}
    return [entry for entry in binaries if entry in own or entry[0] in linked]


analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    datas=collect_data_files("riskeval_resources"),
    hiddenimports=["riskeval_resources", *collect_submodules("riskeval_gui")],
    excludes=UNUSED_MODULES,
)
binaries, datas = without_orphans(needed(analysis.binaries)), needed(analysis.datas)
notices = write_notices(Path(workpath), [Path(source) for _, source, kind in binaries if kind == "BINARY"])
datas.append((notices.name, str(notices), "DATA"))

icon = None if sys.platform == "linux" else str(files("riskeval_resources") / "icons" / "riskeval.png")
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in ((WINDOWED, False), (CONSOLE, True))
]
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        bundle_identifier="org.riskeval.app",
        version=__version__,
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "RiskEval project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": ["org.riskeval.project"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "org.riskeval.project",
                    "UTTypeDescription": "RiskEval project",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["riskeval"]},
                }
            ],
        },
    )
