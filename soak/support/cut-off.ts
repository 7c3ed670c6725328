// Lets a test act before each change that this process makes to the disk or the database.
import childProcess from 'node:child_process';
import { promises as files } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Database from 'better-sqlite3';

export const die = () => process.kill(process.pid, 'SIGKILL');

/** `before` is told what is about to happen. */
export async function beforeEachChange(before) {
  const watch = (owner, name, describe = () => name) => {
    const real = owner[name];
    owner[name] = function (...args) {
      before(describe.call(this, ...args));
      return real.apply(this, args);
    };
  };
  await using handle = await files.open(import.meta.filename);
  const opened = Object.getPrototypeOf(handle);
  for (const name of ['rename', 'mkdir', 'rm', 'rmdir', 'chmod']) watch(files, name);
  for (const name of ['truncate', 'sync']) watch(opened, name);
  watch(Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1')), 'run', function () {
    return this.source;
  });
  // A write and a copy are also cut off half way.
  const { writeFile } = opened;
  opened.writeFile = async function (content) {
    const bytes = Buffer.from(content);
    for (const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]) {
      before('write');
      await writeFile.call(this, half);
    }
  };
  const { spawn } = childProcess.ChildProcess.prototype;
  childProcess.ChildProcess.prototype.spawn = function (...args) {
    setTimeout(before, 4, 'a program is running');
    return spawn.apply(this, args);
  };
  syncBuiltinESMExports();
}
