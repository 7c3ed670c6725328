// This file carries typed requests between two processes, over any port that keeps messages in order. It imports only
// types, so that a page can use it without loading zod.
import type { z } from 'zod';
import type { RpcReply, RpcRequest } from './rpc-messages.ts';

export interface Method {
  input: z.ZodType;
  progress?: z.ZodType;
  output: z.ZodType;
}
export type Methods = Record<string, Method>;

export type InputOf<M extends Method> = z.infer<M['input']>;
export type ProgressOf<M extends Method> = z.infer<NonNullable<M['progress']>>;
export type OutputOf<M extends Method> = z.infer<M['output']>;

/** The caller may give these to a call, and the method's handler always gets both. */
export interface CallContext<M extends Method> {
  signal: AbortSignal;
  onProgress: (progress: ProgressOf<M>) => void;
}

export type Handlers<Table extends Methods> = {
  [Name in keyof Table]: (
    input: InputOf<Table[Name]>,
    context: CallContext<Table[Name]>,
  ) => OutputOf<Table[Name]> | Promise<OutputOf<Table[Name]>>;
};

/** A page passes `'trusted'` in place of the schemas, because it hears only from the shell. */
type Schemas<Table extends Methods> = Table | 'trusted';

function parse(schemas: Schemas<Methods>, name: string, part: keyof Method, raw: unknown): unknown {
  if (schemas === 'trusted') return raw;
  const schema = schemas[name]?.[part];
  if (!schema) throw new Error(`The method "${name}" has no ${part}.`);
  return schema.parse(raw);
}

export function isRpcReply(message: { type: string }): message is RpcReply {
  return ['rpc_progress', 'rpc_result', 'rpc_error'].includes(message.type);
}

export interface CallerOptions<Table extends Methods> {
  schemas: Schemas<Table>;
  send: (request: RpcRequest) => void;
  /** A server's error arrives as text, and is thrown as an instance of this class. */
  errorClass?: new (message: string) => Error;
}

interface OpenCall {
  method: string;
  onProgress: ((progress: never) => void) | undefined;
  resolve: (output: unknown) => void;
  reject: (reason: unknown) => void;
}

/** Calls the methods of an `RpcServer` at the other end of a port. */
export class RpcCaller<Table extends Methods> {
  readonly #options: CallerOptions<Table>;
  readonly #open = new Map<string, OpenCall>();

  constructor(options: CallerOptions<Table>) {
    this.#options = options;
  }

  get isIdle(): boolean {
    return this.#open.size === 0;
  }

  /** When the signal fires, the call rejects with its reason at once, and the handler's signal fires too. */
  async call<Name extends keyof Table & string>(
    method: Name,
    input: InputOf<Table[Name]>,
    { signal, onProgress }: Partial<CallContext<Table[Name]>> = {},
  ): Promise<OutputOf<Table[Name]>> {
    signal?.throwIfAborted();
    // A counter would start again with a new process or page, which could then get a reply meant for the last one.
    const id = crypto.randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const cancel = (): void => {
      if (!this.#open.delete(id)) return;
      reject(signal?.reason);
      this.#options.send({ type: 'rpc_cancel', id });
    };
    this.#open.set(id, { method, onProgress, resolve, reject });
    signal?.addEventListener('abort', cancel);
    try {
      this.#options.send({ type: 'rpc_call', id, method, input });
      return (await promise) as OutputOf<Table[Name]>;
    } finally {
      this.#open.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  receive(reply: RpcReply): void {
    const { schemas, send, errorClass = Error } = this.#options;
    const call = this.#open.get(reply.id);
    if (!call) return;
    try {
      if (reply.type === 'rpc_progress') {
        call.onProgress?.(parse(schemas, call.method, 'progress', reply.progress) as never);
        return;
      }
      if (reply.type === 'rpc_error') call.reject(new errorClass(reply.message));
      else call.resolve(parse(schemas, call.method, 'output', reply.output));
    } catch (error) {
      call.reject(error);
      if (reply.type === 'rpc_progress') send({ type: 'rpc_cancel', id: reply.id });
    }
    this.#open.delete(reply.id);
  }

  /** Call this when the server has gone. Later calls are sent as usual, since it may be started again. */
  rejectAll(reason: Error): void {
    for (const call of this.#open.values()) call.reject(reason);
    this.#open.clear();
  }
}

export interface ServerOptions<Table extends Methods> {
  schemas: Schemas<Table>;
  handlers: Handlers<Table>;
  send: (reply: RpcReply) => void;
  /** Turns what a handler threw into the text that the caller gets. */
  explain: (error: unknown) => string;
  /** Runs before each handler, and refuses the call by throwing. */
  guard?: (method: string) => Promise<void>;
  /** Each call waits until the one before it has been answered. Otherwise a handler starts as its call arrives. */
  serial?: boolean;
}

type RpcCall = Extract<RpcRequest, { type: 'rpc_call' }>;

/** Answers the calls of an `RpcCaller`. Nothing more is sent about a call once it has ended or been cancelled. */
export class RpcServer<Table extends Methods> {
  readonly #options: ServerOptions<Table>;
  readonly #open = new Map<string, AbortController>();
  #queue = Promise.resolve();

  constructor(options: ServerOptions<Table>) {
    this.#options = options;
  }

  receive(request: RpcRequest): void {
    if (request.type === 'rpc_cancel') {
      this.#cancel(request.id);
      return;
    }
    const controller = new AbortController();
    this.#open.set(request.id, controller);
    const answer = (): Promise<void> => this.#answer(request, controller.signal);
    if (this.#options.serial) this.#queue = this.#queue.then(answer);
    else void answer();
  }

  /** Call this when the caller has gone. */
  cancelAll(): void {
    for (const id of this.#open.keys()) this.#cancel(id);
  }

  #cancel(id: string): void {
    const controller = this.#open.get(id);
    this.#open.delete(id);
    controller?.abort();
  }

  async #answer({ id, method, input }: RpcCall, signal: AbortSignal): Promise<void> {
    const { schemas, handlers, send, explain, guard } = this.#options;
    const reply = (message: RpcReply): void => {
      if (this.#open.has(id)) send(message);
    };
    const onProgress = (progress: unknown): void => {
      reply({ type: 'rpc_progress', id, progress });
    };
    try {
      if (!Object.hasOwn(handlers, method)) throw new Error(`There is no method "${method}".`);
      if (guard) await guard(method);
      signal.throwIfAborted();
      const handle = handlers[method] as Handlers<Methods>[string];
      const output = await handle(parse(schemas, method, 'input', input), { signal, onProgress });
      reply({ type: 'rpc_result', id, output });
    } catch (error) {
      reply({ type: 'rpc_error', id, message: explain(error) });
    } finally {
      this.#open.delete(id);
    }
  }
}
