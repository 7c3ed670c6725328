import { render, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FromDialog } from '../../protocol/pages.ts';
import type { Answer, Confirmation } from '../../protocol/requests.ts';
import { bridge } from '../common/bridge.ts';
import { Diff } from '../common/Diff.tsx';
import { Frame } from '../common/Frame.tsx';

const { send, listen } = bridge<Confirmation, FromDialog>();

/** Allow wakes up once the dialog has been there this long with no key pressed. */
const ARMING_MS = 600;

function give(answer: Answer): void {
  send({ type: 'answer', answer });
}

/** Keys and clicks that were meant for the window underneath find Allow asleep. */
function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useLayoutEffect(() => {
    if (armed) return undefined;
    const wait = (): number => setTimeout(setArmed, ARMING_MS, true);
    let timer = wait();
    const listening = new AbortController();
    const restart = (): void => {
      clearTimeout(timer);
      timer = wait();
    };
    for (const type of ['keydown', 'focus']) addEventListener(type, restart, listening);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [armed]);
  return armed;
}

function Dialog({ items, offers }: Confirmation): JSX.Element {
  const [yes, setYes] = useState<Answer>('once');
  const armed = useArmed();
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => cancel.current?.focus(), []);
  const onKeyDown = ({ key, code, altKey, repeat }: KeyboardEvent): void => {
    if (key === 'Escape') give('no');
    if (armed && altKey && !repeat && (key === 'a' || code === 'KeyA')) give(yes);
  };
  useLayoutEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => {
      removeEventListener('keydown', onKeyDown);
    };
  });
  const title =
    items.length === 1 ? 'Allow Jarvis to do this?' : `Allow these ${items.length} things?`;
  return (
    <div role="alertdialog" aria-labelledby="title" aria-describedby="items">
      <Frame
        header={<h1 id="title">{title}</h1>}
        footer={
          <>
            <span class="quiet grow">Esc cancels, Alt+A allows</span>
            <button ref={cancel} onClick={give.bind(null, 'no')}>
              Cancel
            </button>
            <button class="primary" disabled={!armed} onClick={give.bind(null, yes)}>
              Allow
            </button>
          </>
        }
        onHeight={(height) => {
          send({ type: 'resize', height });
        }}
      >
        <ul id="items" class="items">
          {items.map(({ summary, reason }) => (
            <li>
              <p>{summary}</p>
              {reason && <p class="reason">{reason}</p>}
            </li>
          ))}
        </ul>
        {/* Below the whole list, so that a long diff can't push an item out of sight. */}
        {items.map(
          ({ summary, detail, isCommand }) =>
            detail && (
              <section class="card">
                {items.length > 1 && <h2>{summary}</h2>}
                {isCommand ? <pre class="plain">{detail}</pre> : <Diff diff={detail} />}
              </section>
            ),
        )}
        {offers.length > 0 && (
          <div class="offers">
            {offers.map(({ answer, label }) => (
              <label>
                <input
                  type="checkbox"
                  checked={yes === answer}
                  disabled={!armed}
                  onChange={setYes.bind(null, yes === answer ? 'once' : answer)}
                />
                {label}
              </label>
            ))}
          </div>
        )}
      </Frame>
    </div>
  );
}

listen((confirmation) => {
  render(<Dialog {...confirmation} />, document.body);
});
