"""LibreOffice, as an independent calculator of a workbook's formulas."""

import shutil
import subprocess
import warnings

import openpyxl
import pytest


def recalculate(book, folder):
    """The workbook with the results of its formulas. The test is skipped where LibreOffice is not installed."""
    soffice = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    book.save(folder / "in.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out", folder / "in.xlsx"]
    subprocess.run([soffice, profile, *convert], check=True, capture_output=True, timeout=300)
    with warnings.catch_warnings(action="ignore"):  # of LibreOffice's extensions, which openpyxl does not read
        return openpyxl.load_workbook(folder / "out" / "in.xlsx", data_only=True)
