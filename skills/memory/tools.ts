import { z } from 'zod';
import {
  contentWords,
  defineTool,
  holdsUntrusted,
  userWords,
  type Output,
  type Skill,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { isOwnWords } from './own-words.ts';

const Words = z.string().trim().min(1).max(2000);

const remember = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'remember',
    description:
      'Save a lasting fact that the user told you. Write it so that it makes sense a year from now.',
    input: z.object({ text: Words }),
    permission: 'writes_local',
    timeoutMs: 10_000,
    trusted: true,
    async prepare({ text }, history) {
      const untrusted = holdsUntrusted(history) && !isOwnWords(text, userWords(history));
      const path = await memories.fileFor(untrusted);
      return {
        summary: `Remember "${text}"`,
        undoable: true,
        effects: [{ kind: 'write', path, version: null, marked: true }],
        async run({ turn }) {
          await memories.add(turn, path, [text], untrusted);
          return { text: 'Remembered.' };
        },
      };
    },
  });

const memorySearch = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'memory_search',
    description:
      'Search what the user told you before. It covers your notes and all past conversations.',
    input: z.object({ query: Words }),
    permission: 'read_only',
    timeoutMs: 30_000,
    trusted: true,
    private: true,
    prepare: ({ query }) => ({
      summary: `Search memory for "${query}"`,
      effects: [],
      async run({ signal, turn }): Promise<Output> {
        const found = await memories.search(query, signal, turn);
        const entries = found.map(({ text, source }) => ({ text, source }));
        return {
          text:
            found.map(({ text, source }) => `- ${text} (${source})`).join('\n') || 'Nothing found.',
          trusted: !found.some(({ untrusted }) => untrusted),
          card: found.length > 0 ? { kind: 'memories', title: query, entries } : undefined,
        };
      },
    }),
  });

const forget = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'forget',
    description:
      'Erase a fact for good: every note and past exchange that has all the given words. Use few, telling words.',
    input: z.object({ query: Words }),
    permission: 'destructive',
    timeoutMs: 120_000,
    trusted: true,
    async prepare({ query }) {
      if (contentWords(query).length === 0) throw new Error('Give words that name the fact.');
      const found = await memories.find(query);
      // This turn always has the words, in the call itself.
      const earlier = found.turns - 1;
      if (found.files.length === 0 && earlier <= 0) {
        throw new Error('Nothing has all those words. Find the exact wording with memory_search.');
      }
      const exchanges =
        earlier > 0
          ? `, and ${earlier} past ${earlier === 1 ? 'exchange' : 'exchanges'} about it`
          : '';
      return {
        summary: `Forget "${query}" for good${exchanges}`,
        detail:
          found.files
            .flatMap(({ name, lines }) => [name, ...lines.map((line) => `-${line}`)])
            .join('\n') || undefined,
        effects: found.files.map(({ path }) => ({ kind: 'write', path, version: null })),
        async run() {
          await memories.forget(found);
          return { text: "Forgotten. Say so, and don't repeat the fact." };
        },
      };
    },
  });

const memory: Skill = (context) => [remember, memorySearch, forget].map((tool) => tool(context));

export default memory;
