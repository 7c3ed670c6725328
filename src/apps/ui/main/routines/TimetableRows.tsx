import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { capitalised } from '../../../../protocol/capitalised.ts';
import {
  HOUR_STEPS,
  MONTH_DAYS,
  REPEATS,
  sayMonthDay,
  USUAL_TIMETABLE,
  WEEKDAYS,
  type Timetable,
} from '../../../../protocol/timetable.ts';
import type { RoutinePreview } from '../../../../protocol/window/routines.ts';
import { sayMoment } from '../../common/day-names.ts';
import { PickerRow } from '../widgets/choice-rows.tsx';
import { describedBy, Row } from '../widgets/Row.tsx';
import type { Outcome } from '../window-api.ts';
import { Toggles } from './Toggles.tsx';

const REPEAT_LABELS: Record<Timetable['repeat'], string> = {
  daily: 'Every day',
  weekdays: 'Weekdays',
  weekends: 'Weekends',
  days: 'Chosen days',
  monthly: 'Monthly',
  hours: 'Every few hours',
};
const AS_WRITTEN = 'as written';
const DAY_OPTIONS = WEEKDAYS.map((name, at) => ({ value: at + 1, label: name.slice(0, 3), name }));

interface Props {
  /** This is null while the schedule that was written by hand is kept. */
  timetable: Timetable | null;
  /** Says in words the saved schedule, if the form can't express it. */
  handWritten: string | undefined;
  preview: RoutinePreview | undefined;
  fault: Outcome | undefined;
  onChange: (timetable: Timetable | null) => void;
}

export function TimetableRows({
  timetable,
  handWritten,
  preview,
  fault,
  onChange,
}: Props): JSX.Element {
  const id = useId();
  const change = (part: Partial<Timetable>): void => {
    onChange({ ...USUAL_TIMETABLE, ...timetable, ...part });
  };
  const lacksDays = timetable?.repeat === 'days' && timetable.weekdays.length === 0;
  return (
    <>
      <PickerRow
        title="When"
        value={timetable?.repeat ?? AS_WRITTEN}
        options={[
          ...(handWritten ? [{ value: AS_WRITTEN, label: 'Keep its own schedule' }] : []),
          ...REPEATS.map((value) => ({ value, label: REPEAT_LABELS[value] })),
        ]}
        onChange={(value) => {
          const repeat = REPEATS.find((one) => one === value);
          if (repeat) change({ repeat });
          else onChange(null);
          return undefined;
        }}
      />
      {timetable?.repeat === 'days' && (
        <Row title="Days" outcome={lacksDays ? fault : undefined}>
          <Toggles
            label="Days"
            options={DAY_OPTIONS}
            chosen={timetable.weekdays}
            onChange={(weekdays) => {
              change({ weekdays });
            }}
          />
        </Row>
      )}
      {timetable?.repeat === 'monthly' && (
        <PickerRow
          title="Day of the month"
          value={timetable.monthDay}
          options={MONTH_DAYS.map((value) => ({ value, label: capitalised(sayMonthDay(value)) }))}
          onChange={(monthDay) => {
            change({ monthDay });
            return undefined;
          }}
        />
      )}
      {timetable?.repeat === 'hours' && (
        <PickerRow
          title="How often"
          description="Counted from midnight"
          value={String(timetable.hours)}
          options={HOUR_STEPS.map((hours) => ({
            value: String(hours),
            label: hours === 1 ? 'Every hour' : `Every ${hours} hours`,
          }))}
          onChange={(hours) => {
            change({ hours: Number(hours) });
            return undefined;
          }}
        />
      )}
      {timetable && timetable.repeat !== 'hours' && (
        <Row title="Time" control={id} outcome={lacksDays ? undefined : fault}>
          <input
            type="time"
            id={id}
            aria-describedby={describedBy(id)}
            value={timetable.time}
            onInput={({ currentTarget }) => {
              change({ time: currentTarget.value });
            }}
          />
        </Row>
      )}
      {preview?.when && (
        <li class="boxed-row routine-summary">
          <div role="status">
            <strong>{preview.when}</strong>
            <p>{`Next runs: ${preview.nextRuns.map(sayMoment).join(' · ')}`}</p>
          </div>
        </li>
      )}
    </>
  );
}
