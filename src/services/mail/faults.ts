// The libraries' own messages may quote the login, so each fault gets words of ours.
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { Unavailable } from '../../master/unavailable.ts';
import { sayPasswordSource } from '../../platform/secrets/account-keys.ts';
import type { Server } from './account.ts';

const text = z.string().optional().catch(undefined);
/** These are the fields that imapflow, nodemailer and Node put on their errors. */
const Fault = z.object({
  message: z.string(),
  code: text,
  originalCode: text,
  serverResponseCode: text,
  responseStatus: text,
  responseText: text,
  response: text,
  responseCode: z.number().optional().catch(undefined),
  authenticationFailed: z.unknown().optional(),
  tlsFailed: z.unknown().optional(),
});

const MAX_QUOTED = 200;

/** Gives the server's own words for a refusal, on one line. */
export function reasonIn(error: unknown): string {
  const { responseText, response } = Fault.safeParse(error).data ?? {};
  return (responseText ?? response ?? '').replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_QUOTED);
}

/** An `Unavailable` may pass, so a routine tries again. An error that didn't come from the connection stays as it is. */
export function faultOf(error: unknown, server: Server): unknown {
  if (error instanceof Problem) return error;
  throwIfBug(error);
  const fault = Fault.safeParse(error).data;
  if (!fault) return error;
  const { protocol, host, port, passwordName } = server;
  const name = `${protocol} server ${host}`;
  const code = fault.originalCode ?? fault.code ?? '';
  const isPassing =
    /^(UNAVAILABLE|INUSE|LIMIT)$/.test(fault.serverResponseCode ?? '') ||
    String(fault.responseCode).startsWith('4');

  if (/^(ENOTFOUND|ENODATA|EAI_\w+)$/.test(code) || fault.code === 'EDNS')
    return new Unavailable(
      `I couldn't find the ${name}: its name has no address in DNS. Check how it is spelt, and that you are online.`,
    );
  if (code === 'ECONNREFUSED')
    return new Unavailable(
      `The ${name} refused the connection on port ${port}. Check the port, and that the server is running.`,
    );
  if (/^E(HOST|NET)(UNREACH|DOWN)$/.test(code))
    return new Unavailable(`There is no route to the ${name}. Check that you are online.`);
  if (/TIME(D?)OUT$/.test(code))
    return new Unavailable(
      `The ${name} timed out: it didn't answer on port ${port} in time. Check the port and the encryption, or try again later.`,
    );
  if (/^(ERR_SSL_|EPROTO$)/.test(code))
    return new Problem(
      `I couldn't agree on TLS with the ${name} on port ${port}. Check the port and the encryption: this port may need STARTTLS.`,
    );
  if (fault.tlsFailed || fault.code === 'ETLS' || fault.message.includes('required STARTTLS'))
    return new Problem(
      `The ${name} wouldn't start TLS with STARTTLS, so I didn't send the password. Check the port and the encryption.`,
    );
  const isLogin = fault.code === 'EAUTH' || (fault.authenticationFailed && code === '');
  if (isLogin && isPassing)
    return new Unavailable(`The ${name} can't take a login just now. Try again later.`);
  if (isLogin)
    return new Problem(
      `The ${name} refused the login. Check the user name and the password. Many providers need an app password.${sayPasswordSource(passwordName)}`,
    );
  if (fault.responseStatus !== undefined || fault.responseCode !== undefined)
    return new (isPassing ? Unavailable : Problem)(`The ${name} refused: ${reasonIn(error)}`);
  if (code === '') return error;
  return new Unavailable(`The connection to the ${name} was lost (${code}). Try again.`);
}
