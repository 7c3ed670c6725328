import { ArrowDown, ShieldQuestionMark } from 'lucide';
import { render, type JSX, type RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DIFF_MARGIN } from '../../../protocol/constants.ts';
import type { FromDialog, ToDialog } from '../../../protocol/pages.ts';
import type { Answer } from '../../../protocol/requests.ts';
import { bridge } from '../common/bridge.ts';
import { Diff } from '../common/Diff.tsx';
import { Frame } from '../common/Frame.tsx';
import { Icon } from '../common/Icon.tsx';

const { send, listen } = bridge<ToDialog, FromDialog>();

/** Allow wakes up once the dialog has been there this long with no key pressed. */
const ARMING_MS = 600;

/** Each key scrolls by this share of the visible height. */
const PAGE = 0.85;
const SCROLL_KEYS: Record<string, number> = {
  ArrowDown: 0.15,
  ArrowUp: -0.15,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: PAGE,
};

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

const scroller = (): HTMLElement | null => document.querySelector('.frame > main');

/**
 * Tells whether the end of the last detail has been in view. The text moves on by at most a screenful at
 * a time, so that no part of it is passed unseen. Until the dialog is `awake`, its window may not have its size.
 */
function useReadToEnd(end: RefObject<HTMLElement | null>, awake: boolean): boolean {
  const [read, setRead] = useState(false);
  const furthest = useRef(0);
  useLayoutEffect(() => {
    const main = scroller();
    if (!main) return undefined;
    const check = (): void => {
      if (main.scrollTop > furthest.current + main.clientHeight)
        main.scrollTop = furthest.current + main.clientHeight * PAGE;
      furthest.current = Math.max(furthest.current, main.scrollTop);
      const top = end.current?.getBoundingClientRect().top ?? Infinity;
      if (awake && top <= main.getBoundingClientRect().bottom + 1) setRead(true);
    };
    check();
    const listening = new AbortController();
    main.addEventListener('scroll', check, listening);
    addEventListener('resize', check, listening);
    return () => {
      listening.abort();
    };
  }, [awake]);
  return read;
}

function Dialog({ name, job, overview, items, offers }: ToDialog): JSX.Element {
  const [yes, setYes] = useState<Answer>('once');
  const end = useRef<HTMLDivElement>(null);
  const awake = useArmed();
  const read = useReadToEnd(end, awake);
  const armed = awake && read;
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => cancel.current?.focus(), []);
  const onKeyDown = ({ key, code, altKey, repeat }: KeyboardEvent): void => {
    if (key === 'Escape') give('no');
    // The focus is on Cancel, outside the part that scrolls.
    const main = scroller();
    if (main && !main.contains(document.activeElement))
      main.scrollBy(0, main.clientHeight * (SCROLL_KEYS[key] ?? 0));
    if (armed && altKey && !repeat && (key === 'a' || code === 'KeyA')) give(yes);
  };
  useLayoutEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => {
      removeEventListener('keydown', onKeyDown);
    };
  });
  const title =
    items.length === 1 ? `Allow ${name} to do this?` : `Allow these ${items.length} things?`;
  return (
    <div role="alertdialog" aria-labelledby="title" aria-describedby="asker overview items">
      <Frame
        header={
          <>
            <span class="emblem">
              <Icon of={ShieldQuestionMark} />
            </span>
            <div class="grow">
              <h1 id="title">{title}</h1>
              {job && (
                <p id="asker" class="asker quiet">
                  Background job {job.id} asks. Its task: <bdi>{job.task}</bdi>
                </p>
              )}
            </div>
          </>
        }
        footer={
          <>
            <span class="quiet grow" role="status">
              {awake && !read ? (
                <>
                  <Icon of={ArrowDown} /> There is more below. Scroll to the end to allow.
                </>
              ) : (
                <>
                  <kbd>Esc</kbd> cancels, <kbd>Alt+A</kbd> allows
                </>
              )}
            </span>
            <button ref={cancel} onClick={give.bind(null, 'no')}>
              Cancel
            </button>
            <button class="primary" disabled={!armed} onClick={give.bind(null, yes)}>
              Allow
            </button>
          </>
        }
        scrollsByKeys
        onHeight={(height) => {
          send({ type: 'resize', height });
        }}
      >
        {overview.length > 0 && (
          <div id="overview" class="overview">
            {overview.map((line) => (
              <p>{line}</p>
            ))}
          </div>
        )}
        <ol id="items" class="items">
          {items.map(({ summary, reason }) => (
            <li>
              <p>{summary}</p>
              {reason && <p class="reason">{reason}</p>}
            </li>
          ))}
        </ol>
        {/* The details come below the whole list, so that a long diff can't push an item out of sight. */}
        {items.map(
          ({ summary, detail, isCommand, isMessage }) =>
            detail &&
            !(isCommand && items.length > 1 && summary.endsWith(`: ${detail}`)) && (
              <section class="card">
                {items.length > 1 && <h2>{summary}</h2>}
                {isCommand ? (
                  <pre class="plain">{detail}</pre>
                ) : !isMessage && DIFF_MARGIN.test(detail) ? (
                  <Diff diff={detail} />
                ) : (
                  <pre class="plain prose">{detail}</pre>
                )}
              </section>
            ),
        )}
        <div ref={end} class="end" />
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
