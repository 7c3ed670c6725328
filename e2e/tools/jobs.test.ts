import { expect } from 'vitest';
import { startBus } from '../../test/support/bus.ts';
import { hold } from '../../test/support/claude-server.ts';
import { makeHome } from '../../test/support/home.ts';
import { startClaudeByTopic, startsJob } from '../support/job-script.ts';
import { noteActivity, toolTest } from '../support/tool-test.ts';

toolTest(
  ['start_job', 'send_to_background', 'list_jobs', 'cancel_job'],
  'jobs are started in two ways, listed and cancelled',
  async () => {
    const claude = await startClaudeByTopic({
      'Look into it': startsJob('Research heat pumps'),
      'Research heat pumps': [{ text: [hold()] }],
      'Think it over': [{ text: ['Let me see.', hold()] }],
    });
    const bus = await startBus();
    const home = makeHome({}, { ...claude.env, ...bus.env });
    home.spawn(['daemon']);
    await bus.reaches('idle');
    const reply = async (text) => (await home.jarvis('ask', text)).stdout;

    await reply('Look into it');
    const thinking = home.spawn(['ask', 'Think it over']);
    await expect.poll(() => thinking.stdout).toContain('Let me see.');
    await reply('Do that in the background');
    expect((await thinking.done).stdout).toContain('in the background');

    expect(await reply('What jobs are running?')).toMatch(
      /Job 2 .*Think it over\s+Job 1 .*heat pumps/,
    );
    expect(await reply('Cancel job one')).toBe('Cancelled job 1.\n');
    expect(await bus.call('ListJobs')).toMatch(
      /'2', 'Think it over', 'running'.*'1', .*'cancelled'/,
    );
    await bus.call('CancelJob', '2');
    expect(await bus.call('ListJobs')).not.toContain('running');
    await noteActivity(home);
  },
);
