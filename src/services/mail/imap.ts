// This is the one place where an IMAP connection is opened.
import { addAbortListener } from 'node:events';
import { connect as connectPlain } from 'node:net';
import { connect as connectTls, type ConnectionOptions, type TLSSocket } from 'node:tls';
import { ImapFlow, type ImapTransport } from 'imapflow';
import { imapServer, required, type Account, type Server } from './account.ts';
import { certificateFault, JUDGED_AFTER_HANDSHAKE } from './certificate.ts';
import { faultOf } from './faults.ts';
import { Mailbox } from './mailbox.ts';

/** Logs in, runs `work` and hangs up. No connection is kept, so an idle Jarvis never talks to the server. */
export async function withMailbox<T>(
  account: Account,
  signal: AbortSignal,
  work: (mailbox: Mailbox) => Promise<T>,
): Promise<T> {
  const server = await imapServer(account);
  const { host, port, security, user, password, timeoutMs } = server;
  // When a connection fails, the waiting command is told only that it has closed.
  let cause: Error | undefined;
  const client = new ImapFlow({
    host,
    port,
    secure: security === 'tls',
    doSTARTTLS: security === 'starttls',
    auth: { user, pass: password },
    transport: checkedTransport(server),
    logger: false,
    disableAutoIdle: true,
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  }).on('error', (error) => (cause ??= error));
  signal.throwIfAborted();
  using _ = addAbortListener(signal, client.close.bind(client));
  try {
    await client.connect();
    return await work(new Mailbox(client, required(account).mailbox, signal));
  } catch (error) {
    signal.throwIfAborted();
    throw faultOf(cause ?? error, server);
  } finally {
    client.close();
  }
}

/** The library is handed a TLS connection only once its certificate has passed. */
function checkedTransport(server: Server): ImapTransport {
  const secure = (options: ConnectionOptions, onSecure: () => void): TLSSocket => {
    const socket = connectTls({ ...options, ...JUDGED_AFTER_HANDSHAKE }, () => {
      const fault = certificateFault(socket, server);
      if (fault) socket.destroy(fault);
      else onSecure();
    });
    return socket;
  };
  return {
    connect: ({ host, port, servername, secure: isSecure }, onConnect) =>
      isSecure
        ? secure({ host, port, servername }, onConnect)
        : connectPlain({ host, port }, onConnect),
    upgrade: (socket, { host, servername }, onSecure) =>
      secure({ socket, host, servername }, onSecure),
  };
}
