// These stand apart from the schemas, so that a page can use them without loading zod.
export const MAX_FIELD_LENGTH = 4096;
export const MAX_PASTED_LENGTH = 64_000;
export const MAX_SERVER_VALUES = 100;
export const MAX_FOLDERS = 100;
