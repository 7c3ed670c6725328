import type { MakeOffer } from '../master/llm/offer.ts';
import type { SmallModelGuide } from '../master/llm/small-model.ts';
import { shortenForSmallModel } from '../services/workspace/prompt.ts';
import type { DeclaredSkill } from './declarations.ts';

export function commonTools(skills: readonly DeclaredSkill[]): string[] {
  return skills.flatMap(({ smallModel }) => smallModel?.tools ?? []);
}

export function smallModelGuide(
  skills: readonly DeclaredSkill[],
  offer: MakeOffer,
): SmallModelGuide {
  return {
    tools: commonTools(skills),
    examples: skills.flatMap(({ smallModel }) => smallModel?.examples ?? []),
    shorten: shortenForSmallModel,
    isFixed: ({ key }) => key === 'ground',
    withoutClock: (note) => note.replace(/^Now: .*?\)\. ?/, ''),
    offer,
  };
}
