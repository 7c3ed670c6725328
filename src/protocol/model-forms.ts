// A page checks these limits before it sends a form, and can't load the schemas to do so.
export const MAX_KEY_LENGTH = 4096;
export const MAX_ADDRESS_LENGTH = 500;
export const MAX_MODEL_NAME_LENGTH = 500;

/** In a form, this provider stands for any server with the OpenAI API. */
export const OTHER_SERVER = 'other';

/** Reads a server's address as people type it, with or without "http://". It may not hold a password. */
export function addressIn(typed: string): string | undefined {
  const text = typed.trim();
  const address = text.includes('://') ? text : `http://${text}`;
  const url = /\s/.test(address) ? null : URL.parse(address);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password
    ? address
    : undefined;
}
