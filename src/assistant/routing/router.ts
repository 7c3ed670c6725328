import type { Applications } from '../../platform/launchers/applications.ts';
import type { DirectCall, TurnRequest } from '../../protocol/requests.ts';
import type { Traits } from '../../skills/api.ts';
import type { Grammar } from './grammar.ts';

/** A route says who answers a request. It is decided once, and the request carries it from then on. */
export type Route =
  | { to: 'model' }
  /** A bare "stop" or "never mind" takes no call and gets no answer. */
  | { to: 'stop' }
  /** An instant command is one call with no model. */
  | { to: 'tool'; call: DirectCall; runsBeside: boolean; endsListening: boolean };

export interface RouterParts {
  grammar: Grammar;
  applications: Pick<Applications, 'list'>;
  traitsOf: (tool: string) => Traits;
}

export class Router {
  readonly #parts: RouterParts;

  constructor(parts: RouterParts) {
    this.#parts = parts;
  }

  async route({ text, call, attachment }: TurnRequest): Promise<Route> {
    if (call) return this.#toTool(call);
    const { grammar, applications } = this.#parts;
    const command = attachment ? undefined : await grammar.recognise(text, applications);
    if (!command) return { to: 'model' };
    return command.call ? this.#toTool(command.call) : { to: 'stop' };
  }

  #toTool(call: DirectCall): Route {
    const { harmless = false, runsBeside, endsListening = false } = this.#parts.traitsOf(call.name);
    return { to: 'tool', call, runsBeside: runsBeside ?? harmless, endsListening };
  }
}
