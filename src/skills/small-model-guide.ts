import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Section } from 'agent-harness';
import { attempt } from '../lib/errors.ts';
import type { Places } from '../lib/places.ts';
import type { MakeOffer } from '../master/llm/offer.ts';
import type { SmallModelGuide } from '../master/llm/small-model.ts';
import { fileSection, shortenForSmallModel } from '../services/workspace/prompt.ts';
import type { DeclaredSkill } from './declarations.ts';

export function commonTools(skills: readonly DeclaredSkill[]): string[] {
  return skills.flatMap(({ smallModel }) => smallModel?.tools ?? []);
}

export function smallModelGuide(
  skills: readonly DeclaredSkill[],
  offer: MakeOffer,
  places: Pick<Places, 'app'>,
): SmallModelGuide {
  return {
    tools: commonTools(skills),
    examples: skills.flatMap(({ smallModel }) => smallModel?.examples ?? []),
    shorten: shortenForSmallModel,
    isFixed: (section) => section.key === 'ground' || isAsShipped(section, places),
    withoutClock: (note) => note.replace(/^Now: .*?\)\. ?/, ''),
    offer,
  };
}

/** A workspace file that still reads like its template holds nothing of the user's. */
function isAsShipped({ key, text }: Section, { app }: Pick<Places, 'app'>): boolean {
  const template = attempt(() => readFileSync(join(app, 'agent-workspace', key), 'utf8'));
  return template !== undefined && shortenForSmallModel(fileSection(key, template.trim())) === text;
}
