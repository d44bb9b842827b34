name: Rust
description: Installs the version of Rust that .rust-version names
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install "$(cat .rust-version)" --profile minimal --component clippy,rustfmt
        rustup default "$(cat .rust-version)"
