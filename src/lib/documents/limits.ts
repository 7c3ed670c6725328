/** These are the limits that docs/documents.md states. */
export const LIMITS = {
  fileBytes: 100_000_000,
  /** Text, HTML and RTF are decoded whole, so they get less. */
  textBytes: 20_000_000,
  unpackedBytes: 500_000_000,
  /** No real document of some size packs this well, while a file that was made to fill the memory does. */
  timesPacked: 500,
  parts: 20_000,
  memoryBytes: 1_500_000_000,
  pixels: 120_000_000,
  parseMs: 30_000,
  /** This is for each page that Tesseract reads. */
  ocrMs: 60_000,
  ocrPages: 5,
  /** A model is shown this many of a PDF's pages, or tiles of a long picture, at a time. */
  shownPages: 5,
  tiles: 8,
};
