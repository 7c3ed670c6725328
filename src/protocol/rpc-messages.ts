import { z } from 'zod';

// These schemas check only the envelope. What it carries is checked against the method's own schemas.

const id = z.string();

/** A caller sends these to a server. */
export const RpcRequest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rpc_call'), id, method: z.string(), input: z.unknown() }),
  z.object({ type: z.literal('rpc_cancel'), id }),
]);
export type RpcRequest = z.infer<typeof RpcRequest>;

/** A server sends back any number of progress reports, then one result or one error. */
export const RpcReply = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rpc_progress'), id, progress: z.unknown() }),
  z.object({ type: z.literal('rpc_result'), id, output: z.unknown().optional() }),
  z.object({ type: z.literal('rpc_error'), id, message: z.string() }),
]);
export type RpcReply = z.infer<typeof RpcReply>;
