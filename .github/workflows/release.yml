name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Choose a browser that AppArmor allows its sandbox
        if: runner.os == 'Linux'
        run: echo PILOT2048_BROWSER=google-chrome >> "$GITHUB_ENV"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run every test
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Run the tests that need no X server
        if: runner.os != 'Linux'
        run: >-
          cargo test --locked --package pilot2048-core --package pilot2048-backends
          --package pilot2048-strategies --package pilot2048-plugins
      - name: Package
        run: scripts/package
      - name: Play the demo in a headless browser
        run: target/release/pilot2048 demo --headless --max-moves 50
      - name: Build the Python wheel, and ask it for a move
        run: |
          python -m pip install "$(grep '^maturin' python/requirements-dev.txt)"
          maturin build --release --manifest-path python/Cargo.toml --out target/package
          python -m pip install target/package/*.whl
          python -I -c 'import pilot2048; print(pilot2048.hint("dba2975132001000", preset="strong"))'
      - uses: actions/upload-artifact@v4
        with:
          name: pilot2048-${{ runner.os }}
          path: target/package/pilot2048-*
          if-no-files-found: error
