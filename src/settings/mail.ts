import { z } from 'zod';
import { word } from '../lib/files/yaml-file.ts';
import { KEY_NAME } from '../lib/secrets/keys.ts';
import { Flag, Name } from './fields.ts';

const Host = z.string().regex(/^[\w.-]+$/, 'expected a server such as imap.example.org');
const Port = z.int().min(1).max(65_535);
const Security = word(z.enum(['tls', 'starttls', 'none']));
const Variable = z
  .string()
  .regex(KEY_NAME, 'expected the name of a variable that ends in _PASSWORD');
const Address = z
  .string()
  .regex(/^[^\s@<>]+@[^\s@<>]+$/, 'expected an address such as sam@example.org');
/** It is taken as browsers and openssl print it, and kept as bare upper-case digits. */
const Fingerprint = z
  .string()
  .transform((text) => text.replace(/^sha-?256(?: fingerprint)?[=: ]|[\s:]/gi, '').toUpperCase())
  .pipe(z.string().regex(/^[\dA-F]{64}$/, "expected a certificate's SHA-256 fingerprint"));

/** The hosts and the user are optional, so that a half-written account stops nothing but mail. */
export const MailSettings = z.strictObject({
  host: Host.optional(),
  port: Port.optional(),
  security: Security.default('tls'),
  user: Name.optional(),
  password_env: Variable.default('IMAP_PASSWORD'),
  certificate: Fingerprint.optional(),
  mailbox: Name.default('INBOX'),
  address: Address.optional(),
  name: Name.optional(),
  aliases: z.array(Address).default([]),
  timeout_seconds: z.number().positive().max(90).default(30),
  smtp: z
    .strictObject({
      host: Host.optional(),
      port: Port.optional(),
      security: Security.optional(),
      user: Name.optional(),
      password_env: Variable.optional(),
      certificate: Fingerprint.optional(),
      saves_sent: Flag.optional(),
    })
    .prefault({}),
});
export type MailSettings = z.infer<typeof MailSettings>;
