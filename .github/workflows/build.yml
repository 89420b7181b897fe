name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install the programs that tests use
        run: sudo apt-get update && sudo apt-get install --yes nginx-light apache2-bin xvfb
      - name: Let Chromium make its sandbox, which Ubuntu allows only to installed programs
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  installers:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm run installers -- --config.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: leadline-${{ runner.os }}
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
