# This makes the folder that scripts/pack.ts then packs.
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
  - '!packaging/{arch,after-*,package-lock.json}'
  - skills/*/SKILL.md
  - LICENSE
afterPack: scripts/after-pack.ts
linux:
  target: dir
  executableName: jarvis-app
  icon: dist/icons/app.png
