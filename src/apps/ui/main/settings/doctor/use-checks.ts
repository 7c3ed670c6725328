import { useEffect, useState } from 'preact/hooks';
import type { FindingRow } from '../../../../../protocol/window/doctor.ts';
import { ask, askWith, failureOf, type Outcome } from '../../window-api.ts';

interface Checks {
  rows: FindingRow[];
  isRunning: boolean;
  failure: Outcome | undefined;
  runAll: () => void;
  /** Runs a check that was waiting, and calls `beforeShown` just before its finding replaces the row. */
  tryOne: (row: FindingRow, beforeShown: () => void) => Promise<void>;
}

/** Runs the checks when the page opens, and stops them when it closes. */
export function useChecks(): Checks {
  const [round, setRound] = useState(0);
  const [rows, setRows] = useState<FindingRow[]>([]);
  const [ending, setEnding] = useState<{ failure?: Outcome }>();
  useEffect(() => {
    const stop = new AbortController();
    const onProgress = (row: FindingRow): void => {
      setRows((earlier) => [...earlier, row]);
    };
    askWith('runChecks', {}, { signal: stop.signal, onProgress }).then(
      setEnding.bind(null, {}),
      (error: unknown) => {
        if (!stop.signal.aborted) setEnding({ failure: failureOf(error) });
      },
    );
    return stop.abort.bind(stop);
  }, [round]);
  return {
    rows,
    isRunning: ending === undefined,
    failure: ending?.failure,
    runAll() {
      setRows([]);
      setEnding(undefined);
      setRound((last) => last + 1);
    },
    async tryOne(row, beforeShown) {
      const found = await ask('tryCheck', { name: row.finding.check });
      beforeShown();
      setRows((all) => all.flatMap((one) => (one === row ? found : one)));
    },
  };
}
