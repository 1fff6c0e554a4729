# Runs the tests and builds the packages on Linux, macOS and Windows. The packages are stored as
# artifacts of the workflow run, and are not published.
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
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm run bundle --prefix engine/editor
      - run: rustup update stable --no-self-update
      - run: rustup default stable
      - run: cargo test --locked
      - if: runner.os != 'Linux'
        run: |
          python -m pip install --constraint .ci/requirements.txt maturin
          python engine/package.py
      - if: runner.os != 'Linux'
        shell: bash
        run: |
          python -m pip install target/packages/*.whl
          python tests/python/pages.py README.md
      - if: runner.os != 'Linux'
        uses: actions/upload-artifact@v7
        with:
          name: reversi-${{ matrix.system }}
          path: target/packages

  # The Linux packages are built on Debian 12, so that they need only glibc 2.35. A program built on
  # Ubuntu 24.04 would need glibc 2.39.
  package-for-linux:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv
      - run: python3 -m venv /tmp/python
      - run: /tmp/python/bin/pip install --constraint .ci/requirements.txt maturin
      - run: /tmp/python/bin/python engine/package.py
      - uses: actions/upload-artifact@v7
        with:
          name: reversi-linux
          path: target/packages
