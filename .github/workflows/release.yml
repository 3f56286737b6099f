name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ENDING: ${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Play every demo
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          for system in chosen-men jarania glory guerrilla; do
            "target/$TARGET/release/galloper$ENDING" demo "$system"
          done
      - name: Pack
        run: |
          mkdir galloper
          cp -r "target/$TARGET/release/galloper$ENDING" README.md LICENSE-* docs galloper/
          tar czf "galloper-$TARGET.tar.gz" galloper
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: galloper-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes galloper-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
