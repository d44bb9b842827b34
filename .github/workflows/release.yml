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
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - uses: ./.github/actions/rust
      - uses: mamba-org/setup-micromamba@v3
      - name: Check the tag, and name the repository for the provenance statement
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run release:pack
      - uses: actions/upload-artifact@v7
        with:
          name: tarball
          path: dsh-token-native-*.tgz
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist/npm

  test:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
          - os: ubuntu-24.04-arm
          - os: ubuntu-latest
            image: node:26-alpine
          - os: macos-latest
          - os: macos-15-intel
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    defaults:
      run:
        shell: sh
    steps:
      - if: matrix.image
        run: apk add git
      - uses: actions/checkout@v7
      - if: ${{ !matrix.image }}
        uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - name: Run the library's tests on the packed files
        run: |
          tar -xzf dsh-token-native-*.tgz --strip-components=1
          node --test '__test__/library/*.test.mjs'

  # npm trusts this workflow by its file name, so there is no token to keep. See docs/installing.md.
  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          registry-url: https://registry.npmjs.org
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: dist/npm
      - run: node scripts/publish.mjs --provenance

  # dsh's plugin lists look for the tarball on the release.
  attach:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"
          gh release upload "$GITHUB_REF_NAME" dsh-token-native-*.tgz --clobber
