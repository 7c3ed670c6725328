import { inject, onTestFinished } from 'vitest';
import { Reporter } from '../../src/apps/cli/report.ts';
import { assemble } from '../../src/apps/daemon/assemble.ts';
import { Problem } from '../../src/lib/errors.ts';
import { startClaude } from './claude-server.ts';
import { makeHome } from './home.ts';

const NO_MODELS = 'The quick tier has no models. A test that needs one belongs in integration/.';

/** The real daemon in this process, with a scripted Claude and a user who answers each dialog with `answer`. */
export async function startJarvis({ files, env, audio, answer = () => true } = {}) {
  const claude = await startClaude();
  const home = makeHome(files, { ...claude.env, ...env });
  const dialogs = [];
  const confirmations = [];
  const events = [];
  const offers = [];
  const confirm = async (confirmation, signal, onShown) => {
    onShown();
    dialogs.push(confirmation.items);
    confirmations.push(confirmation);
    offers.push(confirmation.offers.map(({ label }) => label));
    const given = await answer(signal);
    return { true: 'once', false: 'no' }[given] ?? given;
  };
  let jarvis;
  const open = async () => {
    jarvis = await assemble({
      role: 'terminal',
      env: home.env,
      audio,
      confirm: answer ? confirm : undefined,
    });
    // The quick tier's set-up fetches no models, so its tests load none on any machine.
    if (inject('hasModels') === false)
      jarvis.master.store.ensure = () => Promise.reject(new Problem(NO_MODELS));
    jarvis.assistant.events.subscribe((event) => events.push(event));
  };
  await open();
  onTestFinished(() => jarvis.close());

  /** Takes a turn against these replies, and gives its report. */
  const ask = async (request, ...replies) => {
    claude.add(...replies);
    const turn = jarvis.assistant.ask(
      typeof request === 'string' ? { text: request } : request,
      'cli',
    );
    await jarvis.assistant.drained();
    const reporter = new Reporter();
    for (const event of events) if (event.turn === turn) reporter.add(event);
    return reporter.report;
  };
  return {
    claude,
    home,
    dialogs,
    confirmations,
    offers,
    /** One call as the user's own, with no model. Gives the reply. */
    direct: async (name, input = {}) => (await ask({ text: name, call: { name, input } })).reply,
    cards: () => events.flatMap(({ card }) => card ?? []),
    events,
    ask,
    afresh: () => jarvis.assistant.newConversation(),
    assistant: () => jarvis.assistant,
    parts: () => jarvis,
    restart: (meanwhile) => jarvis.close().then(meanwhile).then(open),
    /** Has the model make one batch of calls, and gives each one's status and result. */
    async calls(...calls) {
      const { tools } = await ask('go', { calls }, 'Done.');
      const made = claude.requests
        .at(-1)
        .messages.at(-2)
        .content.filter(({ type }) => type === 'tool_use');
      const textOf = ({ id }) =>
        claude.results().find((result) => result.tool_use_id === id).content;
      return tools.map(({ status }, index) => ({ status, text: textOf(made[index]) }));
    },
  };
}
