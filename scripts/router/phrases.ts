// Reads the example phrases. docs/adding-a-tool.md describes the format.
import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, type Pattern } from '../../src/assistant/routing/patterns.ts';
import { saidOf } from '../../src/assistant/routing/said.ts';
import type { Said } from '../../src/skills/intent.ts';

export const ROOT = join(import.meta.dirname, '../..');
/** It has the fragments that every skill may use, and requests that are near no skill. */
const SHARED = 'scripts/router/phrases.txt';
/** A line with choices is filled in this many times. */
const FILLINGS = 4;

export interface Example extends Said {
  label: string;
  /** The file and the line that it came from. */
  source: string;
}

export function readExamples(): Example[] {
  const read = (file: string): string[] => readFileSync(join(ROOT, file), 'utf8').split('\n');
  const shared = fragmentsIn(read(SHARED));
  return [SHARED, ...globSync('skills/*/phrases.txt', { cwd: ROOT }).sort()].flatMap((file) =>
    examplesIn(file, read(file), shared),
  );
}

export function examplesIn(
  file: string,
  lines: string[],
  shared: Record<string, string>,
): Example[] {
  const fragments = { ...shared, ...fragmentsIn(lines) };
  let label: string | undefined;
  return lines.flatMap((whole, at) => {
    const [line, source] = [whole.trim(), `${file}:${at + 1}`];
    if (line.startsWith('==')) label = line.slice(2).trim();
    if (/^($|#|==|<\w+> *=)/.test(line)) return [];
    if (label === undefined)
      throw new Error(`${source}: a phrase must follow a line such as "== none".`);
    // Each line has its own seed, so an edit elsewhere doesn't change how it is filled.
    const [pattern, random, named] = [compile(line, fragments), seeded(line), label];
    const filled = new Set(Array.from({ length: FILLINGS }, () => fill(pattern, random).join(' ')));
    return Array.from(filled, (text) => ({ ...saidOf(text, 'Jarvis'), label: named, source }));
  });
}

export function digestOf(examples: Example[]): string {
  const lines = examples.map(({ label, words }) => `${label} ${words}`);
  return hash('sha256', lines.join('\n'));
}

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function seeded(seed: string): () => number {
  let count = 0;
  return () => hash('md5', `${count++} ${seed}`, 'buffer').readUInt32LE() / 2 ** 32;
}

function fragmentsIn(lines: string[]): Record<string, string> {
  return Object.fromEntries(
    lines.flatMap((line) => {
      const [, name, choices] = /^<(\w+)> *=(.*)/.exec(line) ?? [];
      return name && choices ? [[name, choices]] : [];
    }),
  );
}

function fill(pattern: Pattern, random: () => number): string[] {
  return pattern.flatMap((part) => {
    if (typeof part === 'string') return part;
    if (!Array.isArray(part))
      throw new Error(`A phrase can't hold the slot {${part.slot}}. Use a <fragment>.`);
    return fill(part[Math.floor(random() * part.length)] ?? [], random);
  });
}
