import { Check, CircleAlert, CircleMinus, Hand, LoaderCircle, type IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { sayCall, type CallFacts, type CallWording } from '../../../protocol/call-wording.ts';
import { Icon } from './Icon.tsx';

const MARKS: Record<CallWording['tone'], IconNode> = {
  busy: LoaderCircle,
  good: Check,
  neutral: CircleMinus,
  warn: Hand,
  bad: CircleAlert,
};

interface Props {
  call: CallFacts;
  /** This stands at the end of the line, as a clock or a button does. */
  children?: ComponentChildren;
}

/** Tells what a tool did, to what, and how it ended. */
export function CallLine({ call, children }: Props): JSX.Element {
  const { sentence, verdict, tone, detail } = sayCall(call);
  const goesWithoutSaying = tone === 'good' || tone === 'busy';
  return (
    <div class={`call ${tone}`}>
      <div class="call-line">
        <Icon of={MARKS[tone]} />
        <span class="summary">{sentence}</span>
        <span class={goesWithoutSaying ? 'for-readers' : `badge ${tone}`}>{verdict}</span>
        {children}
      </div>
      {detail && <p class="call-detail">{detail}</p>}
    </div>
  );
}
