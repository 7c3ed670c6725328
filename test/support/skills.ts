import { Grammar } from '../../src/assistant/routing/grammar.ts';
import { placesOf } from '../../src/lib/places.ts';
import { loadDeclarations } from '../../src/skills/declarations.ts';

/** These are the declarations of the built skills. */
export const skills = await loadDeclarations(placesOf({}));
export const grammar = new Grammar(skills);
