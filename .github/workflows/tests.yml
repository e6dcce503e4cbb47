name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e '.[test]'
      - name: The handout
        run: schemely examples/handout.scm
      - name: The tests of files, processes, signals and the console
        if: runner.os != 'Linux'
        run: python -m pytest -q -n auto @.ci/system-tests
      - name: All the tests
        if: runner.os == 'Linux'
        run: python -m pytest -q -n auto -m "slow or not slow"
