"""The names in a bundle, and its archives for each system."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAME = "RiskEval"
CONSOLE = "riskeval"
WINDOWED = "RiskEval-App"
"""Windows and macOS ignore letter case, so the two programs must differ by more than that."""
NOTICES = "THIRD-PARTY-NOTICES.txt"
MOST_BYTES = 200_000_000


def archive(frozen: Path, dist: Path, version: str) -> list[Path]:
    """Packs what PyInstaller left in `frozen`. The first file returned is an archive that needs no installing."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    stem = f"{NAME}-{version}-{system}-{platform.machine().lower()}"
    if system == "macos":
        # ditto keeps the links and signatures inside an app, which Python's zipfile would break.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", frozen / f"{NAME}.app", dist / f"{stem}.zip"], check=True)
        return [dist / f"{stem}.zip"]
    folder = frozen / NAME
    shutil.move(folder / "_internal" / NOTICES, folder / NOTICES)
    if system == "windows":
        portable = Path(shutil.make_archive(str(dist / f"{stem}-portable"), "zip", frozen, NAME))
        return [portable, *_installer(folder, dist / f"{stem}-setup.exe", version)]
    return [_tarball(folder, dist / f"{stem}.tar.xz")]


def unpack(packed: Path, into: Path) -> Path:
    """Unpacks an archive as its user would, and returns the folder with the two programs."""
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", packed, into], check=True)
        return into / f"{NAME}.app" / "Contents" / "MacOS"
    if packed.suffix == ".zip":
        shutil.unpack_archive(packed, into)
    else:
        subprocess.run(["tar", "-xJf", packed, "-C", into], check=True)
    return into / NAME


def _tarball(folder: Path, target: Path) -> Path:
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(HERE.parent / "resources" / "icons" / "riskeval.png", folder)
    (folder / "install.sh").chmod(0o755)
    # On Linux the two programs are the same 20 MB, which a hard link stores once.
    (folder / WINDOWED).unlink()
    (folder / WINDOWED).hardlink_to(folder / CONSOLE)
    with tarfile.open(target, "w:xz", preset=2) as tar:
        tar.add(folder, NAME, filter=_ownerless)
    if target.stat().st_size > MOST_BYTES:
        sys.exit(f"{target.name} has {target.stat().st_size:,} bytes, and the limit is {MOST_BYTES:,}.")
    return target


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _installer(folder: Path, target: Path, version: str) -> list[Path]:
    compiler = shutil.which("iscc") or shutil.which("ISCC.exe", path=r"C:\Program Files (x86)\Inno Setup 6")
    if not compiler:
        print("Inno Setup 6 is not installed, so there is no installer, only the portable zip.", file=sys.stderr)
        return []
    values = {"Version": version, "Bundle": folder, "Program": f"{WINDOWED}.exe"}
    defines = [f"/D{name}={value}" for name, value in values.items()]
    output = [f"/O{target.parent}", f"/F{target.stem}"]
    subprocess.run([compiler, "/Q", *defines, *output, HERE / "windows" / "riskeval.iss"], check=True)
    return [target]
