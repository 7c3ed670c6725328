import { z } from 'zod';
import {
  bestNoteFor,
  contentWords,
  defineTool,
  type Forgettable,
  type Output,
  type Skill,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';

const Words = z.string().trim().min(1).max(2000);

const quoted = (lines: string[]): string => lines.map((line) => `"${line}"`).join(' and ');

const remember = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'remember',
    description:
      'Save a lasting fact that the user told you. Write it so that it makes sense a year from now.',
    input: z.object({
      text: Words,
      replaces: z
        .string()
        .trim()
        .max(2000)
        .optional()
        .describe('The earlier note that this makes untrue, if any'),
    }),
    permission: 'writes_local',
    timeoutMs: 10_000,
    trusted: true,
    async prepare({ text, replaces }, history) {
      const plan = await memories.plan(text, history, replaces);
      return {
        summary: `Remember "${text}"`,
        undoable: true,
        effects: plan.paths.map((path) => ({ kind: 'write', path, version: null, marked: true })),
        async run({ turn }): Promise<Output> {
          const replaced = await plan.save(turn);
          const reworded = plan.lasting.filter((line) => line !== text);
          const saved = reworded.length > 0 ? ` in the user's own words: ${quoted(reworded)}` : '';
          const old =
            replaced.length > 0 ? ` "${plan.lasting.join(' ')}" replaces ${quoted(replaced)}.` : '';
          const instead = replaced.length > 0 ? ` It replaces ${quoted(replaced)}.` : '';
          const kept = plan.lasting.length > 0 ? plan.lasting : [text];
          return {
            text: `Remembered${saved}.${old}`,
            reply: `I'll remember ${quoted(kept)}.${instead}`,
            card: {
              kind: 'memories',
              title: 'Remembered',
              entries: kept.map((line) => ({
                text: line,
                source: plan.lasting.length > 0 ? 'Memory' : "Today's notes",
              })),
            },
          };
        },
      };
    },
  });

function sayNote(best: ReturnType<typeof bestNoteFor>): string {
  if (!best) return 'I have no note about that.';
  const lead = best.isClose ? 'I have this note' : 'The closest note that I have is';
  return `${lead}: "${best.text}"${best.newer ? `, and a newer one: "${best.newer}"` : ''}`;
}

const memorySearch = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'memory_search',
    runsBeside: true,
    inRoutines: 'briefing',
    capability: 'read',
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
          reply: sayNote(bestNoteFor(query, found)),
          trusted: !found.some(({ untrusted }) => untrusted),
          card: found.length > 0 ? { kind: 'memories', title: query, entries } : undefined,
        };
      },
    }),
  });

const counted = (count: number, one: string, many: string): string[] =>
  count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];

const SHOWN_CHARACTERS = 300;

/** This much of a request or a reply is enough to recognise it. */
function startOf(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > SHOWN_CHARACTERS
    ? `${line.slice(0, SHOWN_CHARACTERS).toWellFormed()}…`
    : line;
}

/** Shows all that will be erased, in the form of a diff. */
function listOf({ files, exchanges, reminders }: Forgettable): string {
  return [
    ...files.flatMap(({ name, lines }) => [
      name,
      ...lines.map((line) => `-${line.replace(/^- /, '')}`),
    ]),
    ...exchanges.flatMap(({ day, request, reply, isFollowUp }) => [
      `${isFollowUp ? 'A follow-up' : 'An exchange'} on ${day}`,
      `-You: ${startOf(request)}`,
      ...(reply ? [`-Reply: ${startOf(reply)}`] : []),
    ]),
    ...reminders.flatMap(({ kind, label }) => [
      `${kind === 'alarm' ? 'An' : 'A'} ${kind}`,
      `-${label}`,
    ]),
    'This request goes too, as do copies of the fact in summaries, results, the activity log and undo.',
  ].join('\n');
}

const forget = ({ memories }: SkillContext): Tool =>
  defineTool({
    name: 'forget',
    description:
      'Erase a fact for good: the notes that have all the given words, and the exchanges and reminders about it. Use few, telling words.',
    input: z.object({ query: Words }),
    permission: 'destructive',
    timeoutMs: 120_000,
    trusted: true,
    async prepare({ query }) {
      if (contentWords(query).length === 0) throw new Error('Give words that name the fact.');
      const found = await memories.find(query);
      const counts = [
        counted(
          found.files.flatMap(({ lines }) => lines).length,
          'line of notes',
          'lines of notes',
        ),
        counted(found.exchanges.length, 'past exchange', 'past exchanges'),
        counted(found.reminders.length, 'reminder', 'reminders'),
      ].flat();
      if (counts.length === 0)
        throw new Error('Nothing has all those words. Find the exact wording with memory_search.');
      return {
        summary: `Forget "${query}" for good: ${new Intl.ListFormat('en').format(counts)}`,
        detail: listOf(found),
        effects: found.files.map(({ path }) => ({ kind: 'write', path, version: null })),
        async run({ turn }) {
          await memories.forget(turn, found);
          return { text: "Forgotten. Say so, and don't repeat the fact." };
        },
      };
    },
  });

const memory: Skill = (context) => [remember, memorySearch, forget].map((tool) => tool(context));

export default memory;
