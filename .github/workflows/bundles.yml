name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on no system older than the one that built it.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the system libraries of Qt
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/run.py libraries
      - run: python packaging/run.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: tor-desktop-${{ runner.os }}
          path: dist/tor-desktop-*
          if-no-files-found: error
