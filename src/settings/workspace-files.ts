/** The files that are inlined in the prompt, in the order that the model reads them. */
export const INLINED_FILES = [
  'SOUL.md',
  'IDENTITY.md',
  'PERSONA.md',
  'AGENTS.md',
  'USER.md',
  'MEMORY.md',
  'BOOTSTRAP.md',
] as const;
export type InlinedFile = (typeof INLINED_FILES)[number];

/** Everything in the workspace that tells Jarvis how to behave. */
export const STANDING_INSTRUCTIONS = [...INLINED_FILES, 'memory', 'skills', '.kaizen'] as const;
