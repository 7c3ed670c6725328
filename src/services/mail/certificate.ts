// Node can't be told to accept one certificate by its fingerprint. So the handshake is let through,
// and the certificate is judged here before a password is sent.
import { TLSSocket, type ConnectionOptions } from 'node:tls';
import { Problem } from '../../lib/errors.ts';
import type { Server } from './account.ts';

/** Every socket that is opened with these options must pass `certificateFault`. */
export const JUDGED_AFTER_HANDSHAKE: ConnectionOptions = { rejectUnauthorized: false };

const FAULTS: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: 'is self-signed',
  CERT_HAS_EXPIRED: "has expired, unless this computer's clock is wrong",
  CERT_NOT_YET_VALID: "is not valid yet, unless this computer's clock is wrong",
  ERR_TLS_CERT_ALTNAME_INVALID: 'is for another host name',
};

/** The fingerprint is kept out of the message, which may be spoken. */
export class UntrustedCertificate extends Problem {
  readonly fingerprint: string;
  /** This is the message without its advice, for the form that the advice points to. */
  readonly fault: string;

  constructor(fault: string, fingerprint: string) {
    super(
      `${fault} If you know it to be right, as with Proton Bridge, you can trust it when you test the account under Mail in Settings.`,
    );
    this.fault = fault;
    this.fingerprint = fingerprint;
  }
}

/** Gives nothing when the certificate is valid for the host, or is the very one that the user trusts. */
export function certificateFault(socket: unknown, server: Server): Problem | undefined {
  const { host, protocol, certificate: trusted } = server;
  const found = socket instanceof TLSSocket ? socket.getPeerX509Certificate() : undefined;
  if (!(socket instanceof TLSSocket) || !found)
    return new Problem(`The ${protocol} server ${host} showed no certificate, so I didn't log in.`);
  if (socket.authorized || found.fingerprint256.replaceAll(':', '') === trusted) return undefined;
  const fault = FAULTS[String(socket.authorizationError)] ?? 'is not signed by a known authority';
  const changed = trusted === undefined ? '' : ', and is not the one that you trusted';
  return new UntrustedCertificate(
    `The certificate of the ${protocol} server ${host} ${fault}${changed}, so I didn't log in.`,
    found.fingerprint256,
  );
}
