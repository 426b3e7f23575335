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
        # The oldest Linux that Qt's wheels run on: the result needs at least its build's glibc.
        system: [ubuntu-22.04, windows-latest, macos-latest]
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
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes

      - name: Build
        run: python installer/build.py

      - name: Install the .deb, try it and remove it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/pagelift_*.deb
          xvfb-run -a python installer/smoke.py /usr/bin/pagelift
          sudo apt-get purge -y pagelift
          test ! -e /usr/lib/pagelift
      - name: Run the setup program and try the result
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:RUNNER_TEMP\Pagelift"
          $options = '/VERYSILENT', '/SUPPRESSMSGBOXES', '/CURRENTUSER', "/DIR=$folder"
          Start-Process (Get-Item dist\*-setup.exe).FullName $options -Wait
          python installer/smoke.py "$folder\pagelift.exe"
      - name: Try the app bundle
        if: runner.os == 'macOS'
        run: python installer/smoke.py dist/Pagelift.app/Contents/MacOS/pagelift

      - uses: actions/upload-artifact@v5
        with:
          name: pagelift-${{ runner.os }}
          path: dist/pagelift[-_]*
          if-no-files-found: error
