import { assemble } from '../../src/apps/daemon/assemble.ts';

/** A Jarvis whose user allows everything. `call` gives the status of one call that no model makes. */
export async function openJarvis(HOME) {
  const env = { HOME, PATH: '/usr/bin:/bin', DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${HOME}/no-bus` };
  const jarvis = await assemble({ role: 'terminal', env, confirm: async () => 'once' });
  return {
    timers: () => jarvis.timers.list().map(({ label }) => label),
    async call([name, input = {}]) {
      let status = 'error';
      const stop = jarvis.events.subscribe((event) => {
        if (event.type === 'tool_finished') status = event.status;
      });
      jarvis.assistant.ask({ text: name, call: { name, input } }, 'cli');
      await jarvis.assistant.drained().finally(stop);
      return status;
    },
    [Symbol.asyncDispose]: () => jarvis.close(),
  };
}
