import type { JSX } from 'preact';
import type { FormAnswer, TestLine } from '../../../../../protocol/window/forms.ts';
import { ButtonRow, type RowText } from '../../widgets/Row.tsx';

/** Gives all that a test said as one text, or throws it if a part failed. */
export function textOfTest(answer: FormAnswer<TestLine[]>): string {
  if ('fault' in answer) throw new Error(`Edit it first. ${answer.fault}`);
  const text = answer.result.map((line) => line.text).join('\n');
  if (answer.result.some(({ failed }) => failed)) throw new Error(text);
  return text;
}

/** Tests something that is already saved. */
export function TestRow({
  test,
  ...text
}: RowText & { test: () => Promise<FormAnswer<TestLine[]>> }): JSX.Element {
  return (
    <ButtonRow
      {...text}
      label="Test"
      busyLabel="Testing…"
      onPress={() => test().then(textOfTest)}
    />
  );
}
