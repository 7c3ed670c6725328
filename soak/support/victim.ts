// Makes one call, and at the given changes fills the disks or is killed. It prints how the call ended if it lives.
import { writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { beforeEachChange, die } from './cut-off.ts';
import { openJarvis } from './one-call.ts';

const { home, disks, call, fillAt, killAt } = JSON.parse(await text(process.stdin));
const jarvis = await openJarvis(home);
let changes = 0;
await beforeEachChange(() => {
  if (changes === fillAt) for (const disk of disks) fill(`${disk}/filler`);
  if (changes++ === killAt) die();
});
const status = await jarvis.call(call);
process.stdout.write(JSON.stringify({ status, changes }), () => process.exit());

function fill(path) {
  try {
    writeFileSync(path, Buffer.alloc(20_000_000));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}
