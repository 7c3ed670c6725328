// Hands one message to the SMTP server, once. Nothing here ever tries again.
import { addAbortListener } from 'node:events';
import { Readable } from 'node:stream';
import { abortable } from 'agent-harness';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { Problem } from '../../lib/errors.ts';
import type { Server } from './account.ts';
import { certificateFault, JUDGED_AFTER_HANDSHAKE } from './certificate.ts';
import { faultOf, reasonIn } from './faults.ts';
import type { Delivery } from './types.ts';

/** The server may have the whole message, but never said whether it took it. */
export class OutcomeUnknown extends Problem {}

export interface Submission {
  from: string;
  to: string[];
  source: Buffer;
  /** This is called after the login. If it throws, nothing is sent. */
  beforeSending: () => void;
}

/** Runs one of the library's commands, and gives up when the connection breaks. */
type Step = <T>(start: (done: (error?: Error | null, result?: T) => void) => void) => Promise<T>;

/** Unless it throws `OutcomeUnknown`, an error means that nothing was sent. */
export async function submit(
  server: Server,
  { from, to, source, beforeSending }: Submission,
  signal: AbortSignal,
): Promise<Delivery> {
  const { host } = server;
  // The library reads this only once the server has asked for the message.
  const data = Readable.from([source], { objectMode: false });
  try {
    return await loggedIn(server, signal, async (connection, step) => {
      beforeSending();
      const { accepted, rejectedErrors = [] } = await step<SMTPConnection.SentMessageInfo>(
        (done) => {
          connection.send({ from, to, size: source.length, use8BitMime: true }, data, done);
        },
      );
      return { accepted, refused: refusalsIn(rejectedErrors) };
    });
  } catch (error) {
    const { code, responseCode, rejectedErrors, message } = error as SMTPConnection.SMTPError;
    const isRefused = code === 'EMESSAGE' && (responseCode ?? 0) >= 400;
    if (data.readableDidRead && !isRefused)
      throw new OutcomeUnknown(`${host} didn't confirm the message after it was handed over.`);
    if (rejectedErrors) return { accepted: [], refused: refusalsIn(rejectedErrors) };
    if (code === 'EMESSAGE' && !isRefused)
      throw new Problem(`${host} won't take it: ${message} bytes.`);
    signal.throwIfAborted();
    throw faultOf(error, server);
  }
}

/** Logs in and hangs up. It sends no message. */
export async function checkLogin(server: Server, signal: AbortSignal): Promise<void> {
  await loggedIn(server, signal, () => Promise.resolve()).catch((error: unknown) => {
    signal.throwIfAborted();
    throw faultOf(error, server);
  });
}

async function loggedIn<Result>(
  server: Server,
  signal: AbortSignal,
  work: (connection: SMTPConnection, step: Step) => Promise<Result>,
): Promise<Result> {
  const { host, port, security, user, password, timeoutMs } = server;
  const connection = new SMTPConnection({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: JUDGED_AFTER_HANDSHAKE,
    // The greeting's name ends up in the message, and would give away this computer's.
    name: '[127.0.0.1]',
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    dnsTimeout: timeoutMs,
    // A server may scan a message for a while before it answers.
    socketTimeout: 2 * timeoutMs,
    socketCloseTimeout: 0,
  });
  const broken = new AbortController();
  connection.on('error', (error) => {
    broken.abort(error);
  });
  const either = AbortSignal.any([signal, broken.signal]);
  const step = <T>(
    start: (done: (error?: Error | null, result?: T) => void) => void,
  ): Promise<T> => {
    either.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    start((error, result) => {
      if (error) reject(error);
      else resolve(result as T);
    });
    return abortable(promise, either);
  };
  using _ = addAbortListener(signal, connection.close.bind(connection));
  try {
    await step((done) => {
      connection.connect(done);
    });
    const fault = security === 'none' ? undefined : certificateFault(connection._socket, server);
    if (fault) throw fault;
    if (connection.allowsAuth)
      await step((done) => {
        connection.login({ user, pass: password }, done);
      });
    const result = await work(connection, step);
    connection.quit();
    return result;
  } finally {
    connection.close();
  }
}

function refusalsIn(errors: SMTPConnection.SMTPError[]): Delivery['refused'] {
  return errors.map((error) => ({ address: error.recipient ?? '', reason: reasonIn(error) }));
}
