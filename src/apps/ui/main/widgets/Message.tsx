import { CircleAlert, CircleCheck } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../../common/Icon.tsx';
import type { Outcome } from '../window-api.ts';

/** Says how an action went. It is there while empty too, or a screen reader would miss its first text. */
export function Message({
  outcome,
  id,
}: {
  outcome: Outcome | undefined;
  id?: string;
}): JSX.Element {
  return (
    <div role="status" class="message" id={id}>
      {outcome && (
        <p class={outcome.failed ? 'failed' : 'worked'}>
          <Icon of={outcome.failed ? CircleAlert : CircleCheck} />
          <span class="grow">{outcome.text}</span>
        </p>
      )}
    </div>
  );
}

/** Lists what is wrong with the files behind a page. */
export function Problems({ problems = [] }: { problems: string[] | undefined }): JSX.Element {
  return (
    <>
      {problems.map((text) => (
        <p class="notice problem">{text}</p>
      ))}
    </>
  );
}
