import { CircleAlert, CircleCheck, ClipboardCopy, LoaderCircle } from 'lucide';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { FindingRow } from '../../../../../protocol/window/doctor.ts';
import { Group } from '../../widgets/Group.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { ButtonRow, Row } from '../../widgets/Row.tsx';
import { ask } from '../../window-api.ts';
import { Finding } from './Finding.tsx';
import { useChecks } from './use-checks.ts';

const GROUPS = {
  failed: 'Problems',
  warning: 'Worth fixing',
  waiting: 'Not tried yet',
  ruledOut: 'Off by your choice',
  ok: 'Working',
};

const groupOf = ({ waitsForButton, isRuledOut, finding }: FindingRow): keyof typeof GROUPS =>
  isRuledOut ? 'ruledOut' : waitsForButton ? 'waiting' : finding.status;

export function Doctor(): JSX.Element | null {
  // The checks listen to the microphone and log in to servers, so a search finds only the page.
  return useIsSearching() ? null : <Checks />;
}

function Checks(): JSX.Element {
  const { rows, isRunning, failure, runAll, tryOne } = useChecks();
  const again = useRef<HTMLButtonElement>(null);
  // A row moves or goes once it has been dealt with, and would take the focus with it.
  const keepFocus = (): void => again.current?.focus();
  const count = (group: string): number => rows.filter((row) => groupOf(row) === group).length;
  const problems = count('failed') + count('warning');
  const verdict =
    problems === 0
      ? 'No problems found'
      : `${problems} ${problems === 1 ? 'thing' : 'things'} to fix`;
  const title = isRunning ? 'Checking…' : failure ? 'The checks didn’t finish' : verdict;
  return (
    <>
      <p class="for-readers" role="status">
        {isRunning ? '' : title}
      </p>
      <Group>
        <Row
          icon={isRunning ? LoaderCircle : problems > 0 || failure ? CircleAlert : CircleCheck}
          title={title}
          description="The checks listen to the microphone for a moment, try a web search, and log in to your accounts."
          outcome={failure}
        >
          <button ref={again} aria-disabled={isRunning} onClick={isRunning ? undefined : runAll}>
            Check again
          </button>
        </Row>
        <ButtonRow
          icon={ClipboardCopy}
          title="Report a bug"
          description="The report has these findings, without your keys, your name and your paths."
          label="Copy report"
          onPress={async () => {
            if (isRunning) throw new Error('Wait until the checks have ended.');
            await ask('copyReport', { findings: rows.map(({ finding }) => finding) });
            return 'Copied. Read it over before you post it.';
          }}
        />
      </Group>
      {Object.entries(GROUPS).map(
        ([group, heading]) =>
          count(group) > 0 && (
            <Group key={group} title={heading}>
              {rows
                .filter((row) => groupOf(row) === group)
                .map((row) => (
                  <Finding
                    key={row}
                    row={row}
                    onTry={() => tryOne(row, keepFocus)}
                    onRepaired={() => {
                      keepFocus();
                      runAll();
                    }}
                  />
                ))}
            </Group>
          ),
      )}
    </>
  );
}
