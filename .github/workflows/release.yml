name: Release

on:
  push:
    tags: ["v*"]
  # A rehearsal: it builds and tries everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs on no system older than the one that built it.
          - system: ubuntu-24.04
            screen: xvfb-run
          - system: windows-2025
          - system: macos-26
          - system: macos-26-intel
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: ${{ matrix.screen }} python packaging/run.py bundle
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}-${{ runner.arch }}
          path: dist/tor-desktop-*
          if-no-files-found: error

  installer:
    needs: bundle
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: sudo apt-get install -qq --no-install-recommends nsis
      - uses: actions/download-artifact@v8
        with:
          name: Windows-X64
          path: dist
      - run: python packaging/run.py installer dist/*.zip
      - uses: actions/upload-artifact@v7
        with:
          name: Windows-installer
          path: dist/*-setup.exe
          if-no-files-found: error

  try-installer:
    needs: installer
    runs-on: windows-2025
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v8
        with:
          name: Windows-installer
          path: dist
      - run: python packaging/run.py try-installer dist/*-setup.exe

  # The only job that can write, and it runs none of the project's code.
  publish:
    if: github.event_name == 'push'
    needs: [tests, try-installer]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: ls "dist/tor-desktop-${TAG#v}-windows.zip"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          DOCS: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/docs
        run: |
          notes="See [which file to download]($DOCS/install.md) and [what is new]($DOCS/changelog.md)."
          gh release create "$TAG" dist/* --verify-tag --title "tor-desktop ${TAG#v}" --notes "$notes"
