appId: org.jarvis.Assistant
directories:
  output: release
# The daemon and the workers run as plain Node processes, and the native modules need real files.
asar: false
# Every native module ships Node-API binaries, which need no rebuild.
npmRebuild: false
electronDist: .runtime/electron
electronLanguages: [en-US]
files:
  - bin/**
  - dist/**
  - agent-workspace/**
  - packaging/**
  - skills/*/SKILL.md
  - LICENSE
afterPack: scripts/after-pack.ts
linux:
  target: [deb, AppImage, tar.gz]
  executableName: jarvis-app
  executableArgs: [--ozone-platform=x11]
  icon: dist/icons/app.png
  category: Utility
  maintainer: The Jarvis contributors
  desktop:
    desktopActions:
      listen: { Name: Listen, Exec: jarvis listen }
      dictate: { Name: Dictate, Exec: jarvis dictate }
      stop: { Name: Stop, Exec: jarvis stop }
      settings: { Name: Settings, Exec: jarvis open settings }
deb:
  packageCategory: utils
  afterInstall: packaging/after-install
  afterRemove: packaging/after-remove
  appArmorProfile: packaging/apparmor-profile
  depends:
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libnss3
    - libgbm1
    - libgomp1
    - libpulse0
    - pulseaudio-utils
    - libglib2.0-bin
    - xdg-utils
  recommends:
    - at-spi2-core
    - bubblewrap
    - ffmpeg
    - git
    - gstreamer1.0-pipewire
    - gstreamer1.0-tools
    - iproute2
    - slirp4netns
    - wl-clipboard
    - wmctrl
    - xclip
