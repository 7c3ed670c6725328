import { tokensOf, type Model, type Usage } from 'agent-harness';

/** The figure is generous, so that only a server that ignores its limit is cut off by the estimate. */
const BYTES_PER_TOKEN = 5;

export class Exhausted extends Error {}

/** Counts and limits the tokens of one run. All input counts, cached or not, and so does all output. */
export class Budget {
  readonly limit: number;
  spent = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  /** A request that wouldn't fit isn't sent, and a reply gets only what is left. */
  holding(model: Model, record: (usage: Usage) => void): Model {
    const charge = (usage: Usage): void => {
      this.spent += usage.input + usage.cached + usage.output;
      record(usage);
    };
    const complete: Model['complete'] = async (request, { signal, onText }) => {
      const input = tokensOf(request);
      const room = this.limit - this.spent - input;
      if (room <= 0) throw new Exhausted();
      const overrun = new AbortController();
      let output = 0;
      const count = (text: string): void => {
        if ((output += Buffer.byteLength(text) / BYTES_PER_TOKEN) > room) overrun.abort();
        else onText(text);
      };
      const estimate = (): Usage => ({ input, cached: 0, output: Math.ceil(output) });
      const completion = await model
        .complete(
          { ...request, maxTokens: Math.min(request.maxTokens, room) },
          { signal: AbortSignal.any([signal, overrun.signal]), onText: count },
        )
        .catch((error: unknown) => {
          if (output > 0) charge(estimate());
          throw overrun.signal.aborted ? new Exhausted() : error;
        });
      const { usage, stop } = completion;
      // Some servers report no token counts, so the estimate is used.
      charge(usage.input + usage.cached > 0 ? usage : estimate());
      if (
        overrun.signal.aborted ||
        this.spent > this.limit ||
        (stop === 'max_tokens' && room <= request.maxTokens)
      )
        throw new Exhausted();
      return completion;
    };
    return { ...model, complete };
  }
}
