export interface ModelFile {
  /** Its name once installed. */
  name: string;
  /** Its path in the repository. */
  path: string;
  bytes: number;
  /** SHA-256, or MD5 where that is all that its publisher lists. */
  digest: string;
}

export type ModelKind = 'language' | 'recogniser' | 'voice' | 'embedder';

export interface CatalogueEntry {
  id: string;
  kind: ModelKind;
  licence: string;
  /** On huggingface.co. */
  repository: string;
  files: ModelFile[];
  /** The least memory of a machine on which it is chosen by default. */
  gigabytes?: number;
  /** The one language that it speaks. */
  language?: string;
  /** A recogniser that is fast enough to run while the user speaks. */
  quick?: boolean;
  /** What makes the downloaded files ready for their engine. */
  conversion?: 'whisper' | 'piper' | 'gguf-q4' | 'gguf-q8';
}

export type Fingerprint = [bytes: number, digest: string];

export function file(path: string, [bytes, digest]: Fingerprint, name = path): ModelFile {
  return { name, path, bytes, digest };
}

export function downloadSize({ files }: CatalogueEntry): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
