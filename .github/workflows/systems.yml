# Tests and packages on each system. The packages are kept with the run, and published nowhere.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update
      - run: rustup default stable
      - run: cargo test --locked
      - run: python -m pip install --requirement .ci/requirements.txt
      - run: python engine/package.py
      - uses: actions/upload-artifact@v4
        with:
          name: reversi-${{ matrix.system }}
          path: target/packages
