name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Check the tag, and name the repository for the provenance statement
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run release:pack
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: dsh-token-native-*.tgz

  test:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
          - os: ubuntu-24.04-arm
          - os: ubuntu-latest
            image: node:24-alpine
          - os: macos-latest
          - os: macos-15-intel
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    defaults:
      run:
        shell: sh
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.image }}
        uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          name: tarball
      - name: Run the library's tests on the packed files
        run: |
          tar -xzf dsh-token-native-*.tgz --strip-components=1
          node --test '__test__/library/*.test.mjs'

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - uses: actions/download-artifact@v5
        with:
          name: tarball
      - run: npm publish ./dsh-token-native-*.tgz --provenance --access public
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
