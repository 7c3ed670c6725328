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
  - skills/*/SKILL.md
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(linux-${arch}.node)'
  - '!node_modules/onnxruntime-node/bin/*/{darwin,win32}/**'
  - '!node_modules/onnxruntime-node/bin/*/linux/!(${arch})/**'
  - '!node_modules/node-llama-cpp/llama/gitRelease.bundle'
  - '!node_modules/@node-llama-cpp/!(linux-${arch}*)/**'
linux:
  target: dir
  executableName: jarvis-app
  icon: dist/icons/app.png
  category: Utility
