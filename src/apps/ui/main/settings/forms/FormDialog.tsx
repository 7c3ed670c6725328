import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { FormAnswer, TestLine } from '../../../../../protocol/window/forms.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Message } from '../../widgets/Message.tsx';
import { failureOf } from '../../window-api.ts';
import type { Form } from './use-form.ts';

interface Props<Values, Line> {
  title: string;
  label: string;
  form: Form<Values>;
  test: (values: Values, signal: AbortSignal) => Promise<FormAnswer<Line[]>>;
  save: (values: Values) => Promise<FormAnswer<void>>;
  /** Draws what the user can do about a line of the test's result. */
  remedyFor?: (line: Line) => ComponentChildren;
  onSaved: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A form that is tested before it is saved, so that a slip can't replace something that works. */
export function FormDialog<Values, Line extends TestLine>({
  title,
  label,
  form,
  test,
  save,
  remedyFor,
  onSaved,
  onClose,
  children,
}: Props<Values, Line>): JSX.Element {
  const closed = useMemo(() => new AbortController(), []);
  useEffect(() => closed.abort.bind(closed, undefined), []);
  const results = useRef<HTMLDivElement>(null);
  const [isTesting, setTesting] = useState(false);
  const [tested, setTested] = useState<{ values: string; lines: Line[] }>();
  const [failure, setFailure] = useState<TestLine>();
  // A result says nothing about what has been typed since.
  const values = JSON.stringify(form.values);
  const lines = tested?.values === values ? tested.lines : undefined;
  const hasFailed = lines?.some(({ failed }) => failed) === true;
  useEffect(() => {
    if (tested ?? failure) results.current?.scrollIntoView({ block: 'nearest' });
  }, [tested, failure]);

  /** Gives whether all went well. */
  const runTest = async (): Promise<boolean> => {
    setTesting(true);
    setTested(undefined);
    setFailure(undefined);
    const answer = await form
      .send((typed) => test(typed, closed.signal))
      .catch((error: unknown) => {
        setFailure(failureOf(error));
      });
    setTesting(false);
    if (answer) setTested({ values, lines: answer.result });
    return answer?.result.every(({ failed }) => !failed) === true;
  };
  const runSave = async (): Promise<boolean> => {
    if (!(await form.send(save))) return false;
    await onSaved();
    form.forget();
    return true;
  };
  const submit = async (): Promise<boolean> =>
    ((lines !== undefined && !hasFailed) || (await runTest())) && runSave();
  const saveAnyway = (): void => {
    runSave().then(
      (isSaved) => {
        if (isSaved) onClose();
      },
      (error: unknown) => {
        setFailure(failureOf(error));
      },
    );
  };
  const startAgain = ({ currentTarget }: { currentTarget: HTMLButtonElement }): void => {
    currentTarget.form?.querySelector<HTMLElement>('input, textarea')?.focus();
    form.forget();
  };

  return (
    <Dialog
      title={title}
      label={label}
      busyLabel={isTesting ? 'Checking…' : 'Saving…'}
      onSubmit={submit}
      onClose={onClose}
      actions={
        <>
          <button
            type="button"
            aria-disabled={isTesting}
            onClick={isTesting ? undefined : () => void runTest()}
          >
            {isTesting ? 'Testing…' : 'Test'}
          </button>
          {hasFailed && (
            <button type="button" class="plain" onClick={saveAnyway}>
              Save anyway
            </button>
          )}
        </>
      }
    >
      {form.isResumed && (
        <p class="form-resumed quiet">
          This has what you typed earlier.
          <button type="button" class="small" onClick={startAgain}>
            Start again
          </button>
        </p>
      )}
      {children}
      <div ref={results} class="test-result" aria-live="polite">
        {lines?.map((line) => (
          <>
            <Message outcome={line} />
            {remedyFor?.(line)}
          </>
        ))}
        {failure && <Message outcome={failure} />}
      </div>
    </Dialog>
  );
}
