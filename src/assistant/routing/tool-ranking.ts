import { setTimeout as sleep } from 'node:timers/promises';
import { FIND_TOOLS, shareFound, specOf, systemText, type Tool } from 'agent-harness';
import type { Offer, OfferedTool, OfferRequest } from '../../master/llm/offer.ts';
import type { ToolExamples } from '../../skills/tool-examples.ts';
import { nearestExamples } from './nearest-examples.ts';
import {
  asksFor,
  clausesOf,
  firstWordOf,
  forbids,
  isConsent,
  leansOnEarlierRequest,
  mayTakeSeveralCalls,
} from './request-steps.ts';
import { Similarity, type Nearness, type RoutingEmbedder } from './similarity.ts';
import { TALK } from './talk-examples.ts';
import { logOfSum, trainClassifier, type LogOdds } from './example-classifier.ts';
import { wordEvidence } from './word-evidence.ts';

const MAX_TOOLS = 3;
const MAX_STEPS = 3;
/** Each line of an offer takes a slow processor a second to read, so a runner-up must come this close. */
const CLOSE = 0.6;
/** A tool that fits less well has nothing to do with the request. */
const RELATED = 0.3;
/** A clause that fits a tool this well is a request by itself. */
const A_REQUEST = 0.45;
/** A server that takes longer to list its tools is ranked from the next request on. */
const SERVER_WAIT_MS = 1500;
/** The words of a request add up to this much to the nearness of its meaning. */
const WORDS_WEIGHT = 0.4;
/** A tool loses this much for each factor of e by which the classifier doubts it. */
const DOUBT_WEIGHT = 0.4;
/** Talk that is offered a tool may still be answered in words, but a request that is offered none is lost. */
const TALK_HANDICAP = 0.4;
const NO_TOOL = '';

export interface ToolRankingParts {
  examples: () => Promise<ToolExamples[]>;
  embedder: RoutingEmbedder;
  cache: string;
  language: () => string;
  /** These are offered in other languages than English, which the embedder can't rank. */
  commonTools: readonly string[];
}

interface Examples {
  groups: ToolExamples[];
  labelled: (readonly [label: string, text: string])[];
  /** A request begins with one of these words. */
  openings: ReadonlySet<string>;
  evidenceIn: ReturnType<typeof wordEvidence>;
}

interface Candidate {
  tool: Tool;
  groups: ToolExamples[];
}

interface Ranked extends Candidate {
  /** This tells how near the request is to the tool, whatever the other tools are. */
  fit: number;
  /** This is the fit less the classifier's doubt, and it decides the order. */
  score: number;
  /** These are the words that it was ranked for, which may be one step of the request. */
  words: string;
  nearness: Nearness;
}

/** Chooses the few tools that a small model is shown with a request, by how near the request is to their examples. */
export class ToolRanking {
  readonly #parts: ToolRankingParts;
  readonly #similarity: Similarity;
  #loading: Promise<Examples> | undefined;
  readonly #classifiers: Partial<Record<'words' | 'vectors', Promise<LogOdds>>> = {};

  constructor(parts: ToolRankingParts) {
    this.#parts = parts;
    this.#similarity = new Similarity(parts.embedder, parts.cache);
  }

  async offer(request: OfferRequest, signal: AbortSignal): Promise<Offer> {
    const { text, previous, tools } = request;
    if (this.#parts.language() !== 'en') {
      const common = tools.filter(({ name }) => this.#parts.commonTools.includes(name));
      const offered = common.map((tool) => ({ ...specOf(tool), examples: [] }));
      return { tools: offered, withheld: [], steps: [], takesOneCall: false };
    }
    const all = await this.#candidates(request);
    const leans = previous !== undefined && leansOnEarlierRequest(text);
    const isAskedFor = ({ groups }: Candidate): boolean =>
      groups.every(
        ({ askedBy }) =>
          !askedBy ||
          asksFor(askedBy, text) ||
          (leans && isConsent(text) && asksFor(askedBy, previous)),
      );
    const rank = (words: string): Promise<Ranked[]> =>
      this.#rank(words, all.filter(isAskedFor), signal);

    const { openings } = await this.#examples();
    const clauses = clausesOf(text, (clause) => openings.has(firstWordOf(clause)));
    const ofClauses =
      clauses.length > 1 && clauses.length <= MAX_STEPS ? await Promise.all(clauses.map(rank)) : [];
    const hasSteps =
      ofClauses.length > 0 && ofClauses.every(([best]) => best && best.fit >= A_REQUEST);
    const chosen = uniqueTools([
      ...(hasSteps ? ofClauses.flatMap((ranked) => ranked.slice(0, 2)) : await rank(text)),
      ...(leans ? (await rank(previous)).slice(0, 1) : []),
    ]);
    const count = chosen.length === 1 ? 2 : 1;
    return {
      tools: (await Promise.all(chosen.map((one) => shown(one, count, request)))).flat(),
      withheld: all.filter((one) => !isAskedFor(one)).map(({ tool }) => tool.name),
      steps: hasSteps ? clauses : [],
      takesOneCall: !mayTakeSeveralCalls(text),
    };
  }

  #examples(): Promise<Examples> {
    return (this.#loading ??= this.#parts.examples().then((groups) => {
      const labelled = [
        ...TALK.map((text) => [NO_TOOL, text] as const),
        ...groups.flatMap(({ tool, requests }) =>
          Object.keys(requests).map((text) => [tool, text] as const),
        ),
      ];
      return {
        groups,
        labelled,
        openings: new Set(labelled.flatMap(([label, text]) => (label ? firstWordOf(text) : []))),
        evidenceIn: wordEvidence(labelled),
      };
    }));
  }

  async #classify(text: string, vector: Float32Array | undefined): Promise<ReturnType<LogOdds>> {
    const { labelled } = await this.#examples();
    const classify = await (this.#classifiers[vector ? 'vectors' : 'words'] ??= trainClassifier(
      labelled.map(([label, example]) => ({
        label,
        text: example,
        vector: vector && this.#similarity.vectorOf(example),
      })),
    ));
    return classify({ text, vector });
  }

  async #candidates({ tools, extraTools }: OfferRequest): Promise<Candidate[]> {
    const { groups: examples } = await this.#examples();
    // The listing has a signal of its own, so that a slow server goes on starting for the next request.
    const extra = await Promise.race([
      extraTools?.all(new AbortController().signal).catch(() => undefined),
      sleep(SERVER_WAIT_MS, undefined, { ref: false }),
    ]);
    const own = tools.map((tool) => ({
      tool,
      groups: examples.filter((group) => group.tool === tool.name),
    }));
    return [
      // A built-in tool with no examples is left to find_tools, since each mistaken offer costs time.
      ...own.filter(({ groups }) => groups.length > 0),
      ...(extra?.tools ?? []).map((tool) => ({ tool, groups: [] })),
    ];
  }

  /** Gives the tools that are worth offering, best first, and none when the words are nearer to plain talk. */
  async #rank(words: string, candidates: Candidate[], signal: AbortSignal): Promise<Ranked[]> {
    if (forbids(words)) return [];
    const { labelled, evidenceIn } = await this.#examples();
    const evidence = evidenceIn(words);
    const bonus = (label: string): number => WORDS_WEIGHT * Math.tanh(evidence.get(label) ?? 0);
    const { nearness, vector } = await this.#similarity.to(
      words,
      {
        builtIn: labelled.toSorted(([a], [b]) => bonus(b) - bonus(a)).map(([, text]) => text),
        others: candidates
          .filter(({ groups }) => groups.length === 0)
          .map(({ tool }) => purposeOf(tool)),
      },
      signal,
    );
    const odds = await this.#classify(words, vector);
    const labels = [NO_TOOL, ...candidates.map(({ tool }) => tool.name)];
    const total = logOfSum(labels.flatMap((label) => odds.get(label) ?? []));
    // The classifier has never seen a tool with no examples, so that one gets an even chance.
    const doubt = (label: string): number =>
      DOUBT_WEIGHT * (total - (odds.get(label) ?? total - Math.LN2));
    const ranked = candidates
      .map(({ tool, groups }): Ranked => {
        const fit =
          groups.length > 0
            ? scoreOf(requestsOf(groups).map(([text]) => nearness(text))) + bonus(tool.name)
            : nearness(purposeOf(tool)) + WORDS_WEIGHT * shareFound(words, purposeOf(tool));
        return { tool, groups, words, nearness, fit, score: fit - doubt(tool.name) };
      })
      .filter(({ fit }) => fit >= RELATED)
      .sort((a, b) => b.score - a.score);
    const best = ranked[0]?.score ?? 0;
    const talk = scoreOf(TALK.map(nearness)) + bonus(NO_TOOL) - doubt(NO_TOOL);
    if (talk - TALK_HANDICAP > best) return [];
    return ranked.filter(({ score }) => score >= best - CLOSE).slice(0, MAX_TOOLS);
  }
}

const requestsOf = (groups: ToolExamples[]): [string, object][] =>
  groups.flatMap(({ requests }) => Object.entries(requests));

/** The nearest example counts most. The next two keep one that merely shares a noun from deciding. */
function scoreOf(scores: number[]): number {
  const [first = 0, second = first, third = second] = scores.toSorted((a, b) => b - a);
  return 0.6 * first + 0.25 * second + 0.15 * third;
}

const purposeOf = ({ name, description }: Tool): string =>
  `${name.replace(/[_-]+/g, ' ')}: ${description}`;

function uniqueTools(ranked: Ranked[]): Ranked[] {
  return ranked.filter((one, index) => ranked.findIndex(({ tool }) => tool === one.tool) === index);
}

async function shown(
  { tool, groups, words, nearness }: Ranked,
  count: number,
  request: OfferRequest,
): Promise<OfferedTool[]> {
  const requests = requestsOf(groups);
  if (requests.length > 0) {
    const examples = await nearestExamples(words, tool, requests, nearness);
    const { properties = {}, required = [] } = tool.inputSchema as {
      properties?: object;
      required?: string[];
    };
    const used = new Set([...required, ...requests.flatMap(([, input]) => Object.keys(input))]);
    const kept = Object.fromEntries(Object.entries(properties).filter(([key]) => used.has(key)));
    const inputSchema = { ...tool.inputSchema, properties: kept };
    return [{ ...specOf(tool), inputSchema, examples: examples.slice(0, count) }];
  }
  if (systemText(request).includes(`${tool.name}: ${tool.description}`))
    return [{ ...specOf(tool), examples: [] }];
  // A stranger wrote this description. It may enter the conversation only as a result, which marks it as untrusted.
  const finder = request.tools.find(({ name }) => name === FIND_TOOLS);
  const query = request.text.slice(0, 100);
  return finder ? [{ ...specOf(finder), examples: [{ request: query, input: { query } }] }] : [];
}
