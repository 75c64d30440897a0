name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            resources: release/win-unpacked/resources
            installer: release/*.exe
          - os: macos-latest
            resources: release/mac-arm64/Hiyori.app/Contents/Resources
            installer: release/*.dmg
          - os: ubuntu-latest
            resources: release/linux-unpacked/resources
            installer: release/*.AppImage
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      # Makes the launch test fail, rather than skip, without the binary.
      HIYORI_REQUIRE_ELECTRON: '1'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm

      - name: Install libsecret and a keyring
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libsecret-1-dev pkg-config gnome-keyring dbus xvfb fonts-noto-cjk

      - run: npm ci
      - run: npx --no install-electron
      - run: npm run build
      - run: npm run dist
      - run: npm run check:asar -- "${{ matrix.resources }}/app.asar"

      - name: Launch Electron
        if: runner.os != 'Linux'
        run: npx playwright test e2e/desktop/electron.spec.ts
      - name: Launch Electron, with a display and a keyring
        if: runner.os == 'Linux'
        run: >-
          xvfb-run -a dbus-run-session -- sh -c
          'printf test | gnome-keyring-daemon --unlock --components=secrets &&
          npx playwright test e2e/desktop/electron.spec.ts'

      - uses: actions/upload-artifact@v4
        with:
          name: hiyori-${{ runner.os }}
          path: ${{ matrix.installer }}
          if-no-files-found: error
