import { useState } from 'preact/hooks';
import { MAX_FIELD_LENGTH } from '../../../../../protocol/form-limits.ts';
import type { FormAnswer } from '../../../../../protocol/window/forms.ts';
import { useSecretDraft } from '../../widgets/drafts.ts';
import type { Outcome } from '../../window-api.ts';

type TextField<Values> = {
  [Name in keyof Values]: Values[Name] extends string ? Name : never;
}[keyof Values] &
  string;

export interface Form<Values> {
  values: Values;
  /** Holds only the fields that the user has changed. */
  typed: Partial<Values>;
  /** The form was opened with what the user had typed into it before. */
  isResumed: boolean;
  /** Names the field that was last refused. */
  faultyField: string | undefined;
  change: (changes: Partial<Values>) => void;
  outcomeOf: (field: string) => Outcome | undefined;
  /** Gives what an `InputRow` needs for this field. */
  input: (field: TextField<Values>) => {
    value: string;
    onInput: (text: string) => void;
    outcome: Outcome | undefined;
  };
  /** Gives nothing if a field was refused, and shows why beside it. */
  send: <Result>(
    request: (values: Values) => Promise<FormAnswer<Result>>,
  ) => Promise<{ result: Result } | undefined>;
  forget: () => void;
}

/** Gives the path of the first text that is over the limit. */
function tooLongIn(value: unknown, limit: number): string[] | undefined {
  if (typeof value === 'string') return value.length > limit ? [] : undefined;
  for (const [key, item] of Object.entries(value ?? {})) {
    const path = tooLongIn(item, limit);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** Keeps what the user has changed in a form, until it is saved. `start` gives the values of the other fields. */
export function useForm<Values extends object>(
  draftKey: string,
  start: (typed: Partial<Values>) => Values,
  limit = MAX_FIELD_LENGTH,
): Form<Values> {
  const [typed, setTyped] = useSecretDraft<Partial<Values>>(draftKey);
  const [isResumed, setResumed] = useState(typed !== undefined);
  const [refusal, setRefusal] = useState<{ field: string; fault: string }>();
  const values = { ...start(typed ?? {}), ...typed };
  const change = (changes: Partial<Values>): void => {
    setTyped({ ...typed, ...changes });
    setRefusal(undefined);
  };
  const outcomeOf = (field: string): Outcome | undefined =>
    refusal?.field === field ? { text: refusal.fault, failed: true } : undefined;
  return {
    values,
    typed: typed ?? {},
    isResumed,
    faultyField: refusal?.field,
    change,
    outcomeOf,
    input: (field) => ({
      value: String(values[field]),
      onInput: (text) => {
        change({ [field]: text } as Partial<Values>);
      },
      outcome: outcomeOf(field),
    }),
    async send(request) {
      const tooLong = tooLongIn(values, limit)?.slice(0, 2).join('.');
      const answer = tooLong
        ? { field: tooLong, fault: `Enter ${limit.toLocaleString('en')} characters at most.` }
        : await request(values);
      setRefusal('fault' in answer ? answer : undefined);
      if ('result' in answer) return answer;
      requestAnimationFrame(() =>
        document.querySelector<HTMLElement>('dialog [aria-invalid="true"]')?.focus(),
      );
      return undefined;
    },
    forget() {
      setTyped(undefined);
      setRefusal(undefined);
      setResumed(false);
    },
  };
}
