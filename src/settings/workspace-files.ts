/** These files are inlined in the prompt, in the order that the model reads them. */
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

/** These entries of the workspace tell Jarvis how to behave, so untrusted text must not change them. */
export const STANDING_INSTRUCTIONS = [...INLINED_FILES, 'memory', 'skills', '.kaizen'] as const;

/** In an attached project, the model is given the files of this name. */
export const PROJECT_NOTES = 'AGENTS.md';
