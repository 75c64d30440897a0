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
            installer: release/*.exe*
          - os: macos-latest
            resources: release/mac-arm64/Hiyori.app/Contents/Resources
            installer: release/*-mac-*
          - os: ubuntu-latest
            resources: release/linux-unpacked/resources
            installer: release/*.AppImage
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      # Where the installed app looks for updates. Without it, it does not update itself.
      HIYORI_UPDATE_URL: ${{ vars.HIYORI_UPDATE_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm

      - name: Install libsecret and a desktop to test on
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libsecret-1-dev pkg-config gnome-keyring dbus fonts-noto-cjk \
            xvfb openbox xdotool xclip libnotify4 dunst fcitx5 fcitx5-mozc fcitx5-frontend-gtk3 \
            cups poppler-utils zbar-tools

      - run: npm ci
      - run: npx --no install-electron
      - run: npm run build
      - run: npm run dist
      - run: npm run check:asar -- "${{ matrix.resources }}/app.asar"

      # Windows and macOS skip those that work a Linux desktop.
      - run: npx playwright test --workers=1 e2e/desktop

      - uses: actions/upload-artifact@v4
        with:
          name: hiyori-${{ runner.os }}
          path: |
            ${{ matrix.installer }}
            release/latest*.yml
          if-no-files-found: error
