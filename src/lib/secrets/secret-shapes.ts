import { setImmediate as nextTick } from 'node:timers/promises';
import { HIDDEN_KEY } from './keys.ts';
import { maskNamedSecrets } from './named-secrets.ts';

/** The rule set knows a private key only when it is whole, but a command may print its start or its end. */
const KEY_FROM_START =
  /(?<=-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?:\s|\\[rn]|[\w-]+: .*\n)*(?:[+-]?[A-Za-z\d+/=]{16,}(?:\s|\\[rn])*)+[A-Za-z\d+/=]*/g;
const KEY_TO_END =
  /-----END [A-Z ]{0,30}PRIVATE KEY(?<=((?:^[+ -]?[A-Za-z\d+/=]{1,80}\r?\n){1,200})[+ -]?-----END [A-Z ]{0,30}PRIVATE KEY)/gm;

/** The rule set lacks these shapes. */
const OTHER_SHAPES = [
  // These match a password in an address, and a key in a header.
  /(:\/\/[^\s:/@]{0,100}:)(?![$%{<*]|pass(?:word)?@)[^\s/@"'<>]{1,200}(?=@[\w[])/g,
  /(\b(?:authorization["']?:\s{0,3}["']?(?:basic|token)|bearer) )(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{12,4000}/gi,
  // These match a JSON web token, a Google key, and the keys of several model services.
  /(^|\W)eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}/g,
  /(^|\W)AIza[\w-]{35}/g,
  /(^|[^\w/-])sk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Za-z\d]{16})[\w-]{20,400}/g,
];

const BASE64 = /(?<![\w+/])(?:[A-Za-z\d+/]{60,76}\r?\n){0,400}[A-Za-z\d+/]{1,20000}={0,2}/g;
const SHORTEST_BASE64 = 16;
/** A long text is scanned in pieces that end with a line, so that it can't stall the daemon. */
const PIECE = /[\s\S]{1,16000}[^\n]{0,8000}\S{0,8000}/g;

/** Replaces whatever looks like a key or a password, wherever the text came from. */
export async function maskSecrets(text: string): Promise<string> {
  let masked = '';
  for (const [piece] of maskPrivateKeys(text).matchAll(PIECE)) {
    if (masked !== '') await nextTick();
    masked += await maskEncoded(await maskPlain(piece));
  }
  return masked;
}

function maskPrivateKeys(text: string): string {
  const started = text.replace(KEY_FROM_START, HIDDEN_KEY);
  return Array.from(started.matchAll(KEY_TO_END), ([, body = '']) => body).reduce(
    (rest, body) => rest.replace(body, `${HIDDEN_KEY}\n`),
    started,
  );
}

async function maskPlain(text: string): Promise<string> {
  const { secretsIn } = await import('./secret-rules.ts');
  const shaped = OTHER_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN_KEY}`), text);
  const secrets = await secretsIn(shaped);
  return maskNamedSecrets(
    secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN_KEY), shaped),
  );
}

/** Kubernetes and Docker store secrets in base64, which a model reads as easily as plain text. */
async function maskEncoded(text: string): Promise<string> {
  let masked = text;
  for (const encoded of new Set(text.match(BASE64))) {
    if (encoded.length < SHORTEST_BASE64) continue;
    const decoded = Buffer.from(encoded, 'base64').toString();
    const isText = !decoded.slice(0, -3).includes('\ufffd');
    if (isText && (await maskPlain(maskPrivateKeys(decoded))) !== decoded)
      masked = masked.replaceAll(encoded, HIDDEN_KEY);
  }
  return masked;
}
