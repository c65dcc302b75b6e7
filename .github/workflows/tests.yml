name: Tests

on:
  push:
    # A tag runs these through release.yml.
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # The tests on the oldest Python, and the linters, the type checker and the wheel.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          python: "3.11"
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: python packaging/run.py test
