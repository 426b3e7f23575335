name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs at least the glibc of the machine that built it.
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 \
            libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 \
            libxkbcommon-x11-0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes

      - name: Build
        run: python installer/build.py

      - name: Install the .deb, try it and remove it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/pagelift_*.deb
          xvfb-run -a python installer/dev/smoke.py /usr/bin/pagelift
          sudo apt-get purge -y pagelift
          test ! -e /usr/lib/pagelift
      - name: Run the setup program, try the result and remove it
        if: runner.os == 'Windows'
        run: python installer/dev/smoke_setup.py
      - name: Try the app bundle
        if: runner.os == 'macOS'
        run: python installer/dev/smoke.py dist/Pagelift.app/Contents/MacOS/pagelift

      - uses: actions/upload-artifact@v5
        with:
          name: pagelift-${{ runner.os }}
          path: dist/pagelift[-_]*
          if-no-files-found: error
