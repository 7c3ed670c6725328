import type { Tool } from 'agent-harness';
import type { OfferedTool } from '../../master/llm/offer.ts';
import { trainClassifier } from './example-classifier.ts';
import type { Nearness } from './similarity.ts';

/** Embeddings hardly tell "on" from "off", so a classifier of words has this much say in the shape of the input. */
const SHAPE_WEIGHT = 0.1;
/** An example that is this near says all that a second one of its shape would. */
const VERY_NEAR = 0.6;

/** Gives a tool's best example for a request, and a second where one may not show all that the call needs. */
export async function nearestExamples(
  request: string,
  tool: Tool,
  requests: [request: string, input: object][],
  nearness: Nearness,
): Promise<OfferedTool['examples']> {
  const examples = requests.map(([text, input]) => ({ text, input, label: shapeOf(input, tool) }));
  const odds = (await trainClassifier(examples))({ text: request });
  const [first, ...others] = examples
    .map((one) => ({
      ...one,
      score: nearness(one.text) + SHAPE_WEIGHT * (odds.get(one.label) ?? 0),
    }))
    .sort((a, b) => b.score - a.score);
  if (!first) return [];
  const second = others.find(({ input }) => !areOpposite(first.input, input));
  const isEnough =
    !second ||
    JSON.stringify(first.input) === JSON.stringify(second.input) ||
    (first.label === second.label && nearness(first.text) >= VERY_NEAR);
  return (isEnough ? [first] : [first, second]).map(({ text, input }) => ({
    request: text,
    input,
  }));
}

/** A model that is shown both "up" and "down" may copy either. */
function areOpposite(one: object, other: object): boolean {
  const others = new Map<string, unknown>(Object.entries(other));
  return Object.entries(one).some(([key, value]: [string, unknown]) => {
    const counterpart = others.get(key);
    if (typeof value === 'boolean') return counterpart === !value;
    return typeof value === 'number' && typeof counterpart === 'number' && value * counterpart < 0;
  });
}

/** A shape is what a small model copies from an example: the keys, the choices and the signs, but not the user's words. */
function shapeOf(input: object, { inputSchema }: Tool): string {
  const { properties = {} } = inputSchema as { properties?: Record<string, object> };
  const kindOf = (key: string, value: unknown): string => {
    if (typeof value === 'number') return value < 0 ? 'negative' : 'positive';
    if (typeof value === 'boolean' || 'enum' in (properties[key] ?? {})) return String(value);
    if (Array.isArray(value)) return value.length > 1 ? 'several' : 'one';
    return typeof value === 'string' && value.startsWith('~') ? 'path' : 'words';
  };
  return Object.entries(input)
    .map(([key, value]) => `${key}:${kindOf(key, value)}`)
    .sort()
    .join();
}
