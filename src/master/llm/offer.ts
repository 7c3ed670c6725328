import type { ToolReach, ToolSpec } from 'agent-harness';

export interface OfferedTool extends ToolSpec {
  /** These are the examples nearest to the request. A tool with none is shown by its description. */
  examples: { request: string; input: object }[];
}

/** An offer holds the few tools that a small model is shown with one request. */
export interface Offer {
  /** The likeliest tool comes first. Plain talk gets none. */
  tools: OfferedTool[];
  /** The request doesn't ask for these destructive tools, so they can't be called even if they are found. */
  withheld: string[];
  /** A request for several things is split into them. Any other request has none. */
  steps: string[];
  /** One call of the likeliest tool does all that was asked. */
  takesOneCall: boolean;
}

export interface OfferRequest extends ToolReach {
  text: string;
  /** The request before it says what "it" or a bare "yes" is about. */
  previous: string | undefined;
}

export type MakeOffer = (request: OfferRequest, signal: AbortSignal) => Promise<Offer>;

/** Every token here is read anew for each request, so an example also stands for its tool's description. */
export function offerText(tools: readonly OfferedTool[]): string {
  return tools
    .flatMap((tool) =>
      tool.examples.length > 0
        ? tool.examples.map(({ request, input }) => `${request} => ${tool.name} ${spaced(input)}`)
        : signatureOf({ ...tool, description: firstSentence(tool.description) }),
    )
    .join('\n');
}

export function signatureOf({ name, description, inputSchema }: ToolSpec): string {
  const { properties = {}, required = [] } = inputSchema as {
    properties?: object;
    required?: string[];
  };
  const inputs = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  return `${name}(${inputs.join(', ')}): ${description}`;
}

export const firstSentence = (text: string): string => text.replace(/\. .*/s, '.');

/** Spaces JSON as models write it, so that a call in the history matches the tokens that were generated. */
export function spaced(value: object): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
}
