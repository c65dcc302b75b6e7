name: Set up
description: Installs Python and, on Linux, the libraries and the virtual screen that Qt needs.

inputs:
  python:
    description: The version of Python.
    default: "3.14"

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python }}
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -qq --no-install-recommends xvfb xauth xdotool
        sudo /usr/bin/python3 packaging/run.py libraries
