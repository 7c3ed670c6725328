// Preloaded into a command, to kill it between a change and the record of that change.
import { beforeEachChange, die } from '../../soak/support/cut-off.ts';

await beforeEachChange((what) => what.startsWith('INSERT INTO changes') && die());
