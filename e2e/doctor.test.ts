import { expect, test } from 'vitest';
import { CONFIG, makeHome } from '../test/support/home.ts';

test('the doctor gives a mend for each thing that is wrong', async () => {
  const { code, stdout } = await makeHome(
    { [CONFIG]: 'model: claude' },
    { PULSE_SERVER: 'unix:/nowhere' },
  ).jarvis('doctor', '--json');
  const findings = JSON.parse(stdout);
  expect([code, findings.map(({ check, status }) => `${check} ${status}`).join()]).toEqual([
    1,
    'settings ok,audio failed,models ok,provider failed,bus failed,tray warning,portals ok,lock warning,sandbox ok',
  ]);
  expect(findings.filter(({ status, mend }) => (status === 'ok') === Boolean(mend))).toEqual([]);
});
