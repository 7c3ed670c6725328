import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';
import { LONG, report } from './support/size.ts';

const POINTS = process.env.POINTS ?? (LONG ? '300' : '60');

test(
  'a change that is cut off by a kill or a full disk is whole or absent, leaves no temporary file, and is what undo reverses',
  { timeout: 0 },
  async () => {
    const script = join(import.meta.dirname, 'support/crash-points.ts');
    const printed = await run(
      'unshare',
      [
        '--map-current-user',
        '--keep-caps',
        '--mount',
        process.execPath,
        script,
        scratch(),
        scratch(),
        POINTS,
      ],
      { ...process.env, NODE_COMPILE_CACHE: scratch() },
    );

    const points = printed.split('\n').map((line) => JSON.parse(line));
    const kinds = Object.groupBy(
      points,
      ({ status, outcome, fillAt }) =>
        `${status}, ${outcome}${fillAt === undefined ? '' : ', disk full'}`,
    );
    for (const [kind, { length }] of Object.entries(kinds)) report(`${kind}: ${length}`);
    expect(points.filter(({ strange }) => strange)).toEqual([]);
    expect(Object.keys(kinds)).toEqual(
      expect.arrayContaining(['killed, before', 'killed, after', 'error, before, disk full']),
    );
  },
);
