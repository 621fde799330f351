# Runs the tests on real Windows, macOS and Linux, and starts each system's build there.
name: tests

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
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false # stories and fixtures are hashed
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # With CI unset, a test that needs Xvfb, Tiled or the public test files skips.
      - run: env -u CI python start.py test

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install ".[build]"
      - run: |
          saisei run storm --ticks 1500 --input bot --record dist/storm.replay
          for system in windows macos linux; do
              saisei build storm --for "$system" --out "dist/$system"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: builds
          path: |
            dist/*.zip
            dist/storm.replay

  built-game:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, archive: windows.zip, program: storm.exe }
          - { system: macos-latest, archive: macos.zip, program: storm.app/Contents/MacOS/storm }
          - { system: ubuntu-latest, archive: linux.zip, program: storm }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: builds
      - name: Verify a replay from Linux with the build from Linux
        shell: bash
        run: |
          unzip -q "${{ matrix.archive }}"
          "storm/${{ matrix.program }}" replay storm.replay --verify
          "storm/${{ matrix.program }}" run --ticks 60 --screenshot storm.png
