// A read-only mount doesn't stop a program from connecting to a socket on it, so this filter blocks creating sockets.

const ARCHITECTURES: Partial<
  Record<string, { audit: number; socket: number; socketpair: number }>
> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53 },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199 },
};
/** This call is blocked because io_uring can create sockets without the usual system calls. */
const IO_URING_SETUP = 425;
/** The x32 calls start here. */
const OTHER_ABI = 0x40000000;
const SOCK_STREAM = 1;

const [LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x06];
const [NUMBER, ARCH, SECOND_ARGUMENT] = [0, 4, 24];
const [ALLOW, EPERM] = [0x7fff0000, 0x00050001];

type Instruction = [code: number, value: number, ifSo?: 'allow' | 'deny', ifNot?: 'allow' | 'deny'];

/** Gives a seccomp filter in classic BPF, or undefined on an architecture whose system call numbers aren't known. */
export function noSockets(): Buffer | undefined {
  const arch = ARCHITECTURES[process.arch];
  if (!arch) return undefined;
  const program: Instruction[] = [
    [LOAD, ARCH],
    [IF_EQUAL, arch.audit, undefined, 'deny'],
    [LOAD, NUMBER],
    [IF_AT_LEAST, OTHER_ABI, 'deny'],
    [IF_EQUAL, arch.socket, 'deny'],
    [IF_EQUAL, IO_URING_SETUP, 'deny'],
    [IF_EQUAL, arch.socketpair, undefined, 'allow'],
    // A stream pair is only a pipe, while a datagram socket can send to any address.
    [LOAD, SECOND_ARGUMENT],
    [AND, 0xf],
    [IF_EQUAL, SOCK_STREAM, 'allow', 'deny'],
    [RETURN, ALLOW],
    [RETURN, EPERM],
  ];
  const labels = { allow: program.length - 2, deny: program.length - 1 };
  const bytes = Buffer.alloc(8 * program.length);
  program.forEach(([code, value, ...jumps], at) => {
    bytes.writeUInt16LE(code, 8 * at);
    jumps.forEach((label, which) =>
      bytes.writeUInt8(label ? labels[label] - at - 1 : 0, 8 * at + 2 + which),
    );
    bytes.writeUInt32LE(value, 8 * at + 4);
  });
  return bytes;
}
