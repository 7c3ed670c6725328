import type { SmallModelGuide } from '../master/llm/small-model.ts';
import { shortenForSmallModel } from '../services/workspace/prompt.ts';
import type { DeclaredSkill } from './declarations.ts';

export function smallModelGuide(skills: readonly DeclaredSkill[]): SmallModelGuide {
  return {
    tools: skills.flatMap(({ smallModel }) => smallModel?.tools ?? []),
    examples: skills.flatMap(({ smallModel }) => smallModel?.examples ?? []),
    shorten: shortenForSmallModel,
  };
}
