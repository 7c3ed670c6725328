export interface ModelFile {
  /** The file has this name once it is installed. */
  name: string;
  /** The file is downloaded from this path in the repository. */
  path: string;
  bytes: number;
  /** This is a SHA-256, or an MD5 where that is all that the publisher lists. */
  digest: string;
  /** The conversion replaces this file, so an installed model doesn't have it. */
  onlyForConversion?: boolean;
}

export type ModelKind = 'language' | 'recogniser' | 'voice' | 'embedder';

export interface CatalogueEntry {
  id: string;
  /** The user knows the model by this name. */
  title: string;
  kind: ModelKind;
  licence: string;
  /** This names a repository on huggingface.co. */
  repository: string;
  /** The files come from this commit, so that an edit upstream can't break their checksums. */
  revision: string;
  files: ModelFile[];
  /** The model is chosen by default only on a machine with at least this much memory. */
  gigabytes?: number;
  /** With none, it knows about a hundred. */
  languages?: readonly string[];
  /** A quick recogniser is small enough to listen for the wake word, and to stand in while a better one downloads. */
  quick?: boolean;
  /** This step makes the downloaded files ready for their engine. */
  conversion?: 'parakeet' | 'whisper' | 'piper' | 'gguf-q4' | 'gguf-q8';
}

export type Fingerprint = [bytes: number, digest: string];

export function file(path: string, [bytes, digest]: Fingerprint, name = path): ModelFile {
  return { name, path, bytes, digest };
}

export function fileToConvert(path: string, fingerprint: Fingerprint, name = path): ModelFile {
  return { ...file(path, fingerprint, name), onlyForConversion: true };
}

export function downloadSize({ files }: CatalogueEntry): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
