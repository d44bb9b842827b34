name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes valgrind
      - run: npm run lint
      - run: npm test
      - if: runner.os == 'Linux'
        run: npm run test:instructions
      - if: runner.os == 'Linux'
        run: npm run test:browser
        env:
          CHROMIUM: /usr/bin/google-chrome
