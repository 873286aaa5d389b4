# PyInstaller's recipe for the bundle: a windowed program and a console one that share their libraries.
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from riskeval_gui import __version__

sys.path.insert(0, SPECPATH)
from bundle import CONSOLE, NAME, WINDOWED
from notices import write_notices

# Optional imports of the libraries, which the product never reaches.
UNUSED_MODULES = [
    "matplotlib", "pip", "pyarrow._azurefs", "pyarrow._flight", "pyarrow._gcsfs", "pyarrow._s3fs", "pyarrow._substrait",
    "pyarrow.flight", "pyarrow.substrait", "pyarrow.tests", "pyqtgraph.examples", "pyqtgraph.opengl", "pytest",
    "readline", "setuptools", "tkinter",
]
UNUSED_FILES = (
    "arrow_azure", "arrow_flight", "arrow_gcs", "arrow_python_flight", "arrow_s3", "arrow_substrait", "pyarrow/include",
    "pyarrow/src", "pyarrow/tests", "sklearn/datasets/data", "sklearn/datasets/images", "sklearn/datasets/tests",
    "opengl32sw", "plugins/egldeviceintegrations", "plugins/tls", "plugins/networkinformation", "libqvnc", "libqeglfs",
    "libqgtk3",
)


def needed(entries):
    return [entry for entry in entries if not any(part in Path(entry[0]).as_posix() for part in UNUSED_FILES)]


analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    datas=collect_data_files("riskeval_resources"),
    hiddenimports=["riskeval_resources", *collect_submodules("riskeval_gui")],
    excludes=UNUSED_MODULES,
)
binaries, datas = needed(analysis.binaries), needed(analysis.datas)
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
