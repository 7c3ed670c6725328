// The settings enforce these limits, and their pages state them.
export const MAX_VOCABULARY = 500;
export const MAX_PHRASE_LENGTH = 60;
export const MAX_REPLACEMENT_LENGTH = 200;
export const MAX_SNIPPETS = 100;
export const MAX_SNIPPET_LENGTH = 5000;
