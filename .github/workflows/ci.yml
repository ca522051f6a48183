name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The pinned sources and the cross toolchains are Debian 12's.
    container:
      image: debian:12
      options: --init
    steps:
      - name: Install what the actions need
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - name: Install micromamba, for the steps lua and workflow
        uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
