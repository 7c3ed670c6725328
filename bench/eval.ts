// How often a real model picks the right tool and arguments. Usage: npm run eval [-- MODEL]
import { showNews } from '../src/apps/cli/output.ts';
import { assemble } from '../src/apps/daemon/assemble.ts';
import { CASES, FILES, type Case } from './eval-cases.ts';
import { scratchHome, WORKSPACE } from './scratch.ts';

/** A model may look around with these before it makes the call that counts. */
const LOOKS = ['list_files', 'search_files', 'read_file', 'memory_search', 'find_tools'];
const MAX_LOOKS = 3;

interface Call {
  name: string;
  input: unknown;
}

const env = scratchHome({ ...FILES, [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed' });
const jarvis = await assemble({ role: 'terminal', env });
const { assistant, choice, settings } = jarvis;
await settings.load();
const model = process.argv[2] ?? choice.current;

/** The turn is stopped at the call that decides it, so nothing but looking is ever run. */
async function callsFor({ request, ...wanted }: Case): Promise<Call[]> {
  const calls: Call[] = [];
  let fault: string | undefined;
  const turn = assistant.ask({ text: request, model, newConversation: true }, 'cli');
  const unsubscribe = assistant.events.subscribe((event) => {
    if (event.type === 'progress' || event.type === 'notice') showNews(event);
    if (event.type === 'turn_started' && event.route !== 'model')
      fault = `"${request}" needs no model.`;
    if (event.type === 'model' && event.name !== model) fault = `${model} is not available.`;
    if (event.type === 'turn_finished' && event.outcome === 'failed') fault ??= event.reply;
    if (event.type !== 'tool_started') return;
    calls.push(event);
    const looks = wanted.tool && LOOKS.includes(event.name) && calls.length <= MAX_LOOKS;
    if (!looks || isRight(event, wanted)) assistant.cancel(turn);
  });
  await assistant.drained();
  unsubscribe();
  if (fault !== undefined) throw new Error(`No score, because a turn failed: ${fault}`);
  return calls;
}

function isRight(call: Call, { tool, input = {} }: Omit<Case, 'request'>): boolean {
  const given = new Map(Object.entries(call.input ?? {}));
  return (
    call.name === tool &&
    Object.entries(input).every(([key, pattern]) => pattern.test(String(given.get(key))))
  );
}

try {
  let [rightTool, allRight] = [0, 0];
  for (const one of CASES) {
    const calls = await callsFor(one);
    const meets = (wanted: Omit<Case, 'request'>): boolean =>
      one.tool ? calls.some((call) => isRight(call, wanted)) : calls.length === 0;
    rightTool += Number(meets({ tool: one.tool }));
    allRight += Number(meets(one));
    const did =
      calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`).join('; ') || 'no call';
    console.log(meets(one) ? `ok   ${one.request}` : `MISS ${one.request} -> ${did.slice(0, 120)}`);
  }
  console.log(
    `\n${model}, of ${CASES.length}: right tool ${rightTool}, right tool and arguments ${allRight}`,
  );
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await jarvis.close();
}
