name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  QT_PACKAGES: >-
    libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon0 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-shm0
    libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Install Qt's libraries, and LibreOffice to recalculate the workbook
        if: runner.os == 'Linux'
        run: sudo apt-get update && echo "$QT_PACKAGES" libreoffice-calc | xargs sudo apt-get install -y --no-install-recommends
      - run: python packaging/start.py test

  bundle:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only on systems at least as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
      - name: Install the libraries that the bundle takes along, and a display to test it on
        if: runner.os == 'Linux'
        run: sudo apt-get update && echo "$QT_PACKAGES" xvfb xauth | xargs sudo apt-get install -y --no-install-recommends
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress
      - run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: RiskEval-${{ runner.os }}
          path: dist/
          if-no-files-found: error
