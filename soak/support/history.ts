import { mkdirSync } from 'node:fs';
import { Master } from '../../src/master/master.ts';
import { IndexDb } from '../../src/services/memory/index-db.ts';
import { MemorySearch } from '../../src/services/memory/search.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { ActivityLog } from '../../src/store/activity.ts';
import { Conversations } from '../../src/store/conversations.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { Journal } from '../../src/store/journal.ts';
import { UsageLog } from '../../src/store/usage.ts';
import { WORKSPACE } from '../../test/support/home.ts';
import { seeded } from './size.ts';

const [TURNS_A_DAY, NOTES_A_DAY] = [30, 3];

const PARTS = [
  'I, We, Anna, My colleague, The neighbour, Dad',
  'bought, mended, cleaned, lost, ordered, returned, looked for, paid for, sold, borrowed',
  'a kettle, a book, the garden hose, a train ticket, the printer, the bike lamp, the house keys, some flowers, the tax form, a pair of boots, the heating bill, some paint',
  'at the market, in town, at work, online, after lunch, at the weekend',
].map((words) => words.split(', '));
export const FACT = 'The spare key is under the blue flowerpot.';

/** As those days of use would have left it, with the one fact on the first. */
export async function live(home, days) {
  const { places, env } = home;
  const random = seeded();
  const sentence = () =>
    `${PARTS.map((words) => words[Math.floor(random() * words.length)]).join(' ')}.`;
  mkdirSync(places.data, { recursive: true });
  using file = new DatabaseFile(places.database);
  const { db } = file;
  const [conversations, activity, usage, journal] = [
    Conversations,
    ActivityLog,
    UsageLog,
    Journal,
  ].map((Store) => new Store(db));
  db.transaction(() => {
    for (let day = 0; day < days; day++) {
      const date = new Date(Date.UTC(2015, 0, 1 + day)).toISOString().slice(0, 10);
      const notes = Array.from({ length: NOTES_A_DAY }, sentence).concat(day === 0 ? FACT : []);
      home.write(`${WORKSPACE}/memory/${date}.md`, notes.map((note) => `- ${note}\n`).join(''));
      conversations.create({
        id: date,
        system: [{ key: 'ground', text: 'rules '.repeat(4000) }],
        tools: [],
      });
      for (let at = 0; at < TURNS_A_DAY; at++) {
        const turn = `${date}/${at}`;
        for (const role of ['user', 'assistant'])
          conversations.append(date, turn, {
            role,
            content: [{ type: 'text', text: sentence() }],
            untrusted: false,
            final: true,
          });
        usage.record(turn, 'claude', { input: 100, cached: 0, output: 10 });
        journal.record(turn, { kind: 'irreversible', summary: sentence() });
        activity.follow({ type: 'turn_started', turn, source: 'voice', route: 'model' });
        activity.follow({
          type: 'tool_started',
          turn,
          call: turn,
          name: 'clock',
          summary: 'Tell the time',
          decision: 'allowed',
        });
      }
    }
    db.exec(`UPDATE usage SET at = at - rowid * ${86_400_000 / TURNS_A_DAY}`);
  })();
  file.sound = true;

  using index = new IndexDb(places.index);
  using master = new Master({
    env,
    places,
    settings: { current: settingsSchema([]).parse({}) },
    log: console,
    tell: () => undefined,
  });
  // The sentences repeat, so each is embedded once.
  const known = new Map();
  const embed = async (texts) => {
    const fresh = texts.filter((text) => !known.has(text));
    if (fresh.length > 0)
      (await master.embed(fresh)).forEach((vector, at) => known.set(fresh[at], vector));
    return texts.map((text) => known.get(text));
  };
  using search = new MemorySearch({
    workspace: places.workspace,
    index,
    conversations,
    master: { embed, embedder: master.embedder },
    redact: String,
  });
  await search.catchUp(new AbortController().signal);
}
