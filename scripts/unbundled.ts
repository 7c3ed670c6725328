/** The native modules, and the phonemiser with its own licence. All else is bundled into dist/. */
export const UNBUNDLED = [
  'better-sqlite3',
  'onnxruntime-node',
  'node-llama-cpp',
  '@napi-rs/canvas',
  'phonemizer',
];
