name: Test, package and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program starts only where glibc is as new as the one that it was linked with, and
          # Debian 12 is the oldest system whose PipeWire can build it.
          - os: ubuntu-24.04
            image: debian:12
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    # With no image, the job runs on the machine itself.
    container:
      image: ${{ matrix.image }}
      options: --init --shm-size 2g
    timeout-minutes: 90
    steps:
      - name: Install what the container lacks
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git make python3-venv
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          python3 -m venv /opt/python
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/bin >> "$GITHUB_PATH"
      # Debian 12's Node.js is too old for the web page's tests.
      - uses: actions/setup-node@v4
        if: runner.os == 'Linux'
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Keep line ends as they are, and links as links
        run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Run every test
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Run the tests that need no desktop
        if: runner.os != 'Linux'
        run: cargo test --locked --workspace --exclude pilot2048 --exclude pilot2048-python --exclude pilot2048-web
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

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - name: Check that the tag names the program's version
        run: ls "packages/pilot2048-${GITHUB_REF_NAME#v}"-*.tar.gz
      - name: Publish the packages, with the changelog's newest section
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { sections++; next } sections == 1' CHANGELOG.md > notes.md
          (cd packages && sha256sum -- *) > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" packages/* SHA256SUMS \
            --verify-tag --title "pilot2048 ${GITHUB_REF_NAME#v}" --notes-file notes.md

  # The repository's settings must name GitHub Actions as the source of its Pages, and must let tags
  # deploy to the environment.
  web:
    if: github.ref_type == 'tag'
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build the web page
        run: scripts/web build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - name: Publish it
        id: deployment
        uses: actions/deploy-pages@v4
