import { useEffect, useRef } from 'preact/hooks';
import type { OpenHud } from '../../../protocol/hud.ts';

/** Each key scrolls by this share of the visible height. */
const SCROLL_KEYS: Record<string, number> = {
  ArrowDown: 0.15,
  ArrowUp: -0.15,
  PageDown: 0.85,
  PageUp: -0.85,
};
/** The window grows a moment after its content, and mostly leaves nothing to scroll. */
const GROWING_MS = 80;
const MARGIN = 12;

/** Once the user has scrolled or clicked in what is shown, their place is kept until they ask something new. */
let isReading = false;

const scroller = (): HTMLElement | null => document.querySelector('.frame > main');

/** Lets the text box, which keeps the focus, scroll the answers. */
export function scrollByKey({ key }: KeyboardEvent): void {
  const [main, share] = [scroller(), SCROLL_KEYS[key]];
  if (!main || share === undefined) return;
  isReading = true;
  main.scrollBy(0, main.clientHeight * share);
}

/** Brings the start of the newest entry into view. It goes further only if a long list of calls would hide the answer's start. */
function showNewest(): void {
  const main = scroller();
  const newest = main?.querySelector<HTMLElement>('.content > :last-child');
  if (!main || !newest || isReading) return;
  const calls = newest.querySelector<HTMLElement>('.activity');
  const callsEnd = calls ? calls.offsetTop + calls.offsetHeight : 0;
  main.scrollTop = Math.max(newest.offsetTop - MARGIN, callsEnd - main.clientHeight / 2);
}

/** A reply that streams grows out of sight at the bottom, so that it never drags its reader along. */
export function useNewestInView({ entries, waiting, state }: OpenHud): void {
  const turn = entries.findLast(({ kind }) => kind === 'turn')?.id;
  // A request that has waited its turn starts by itself, perhaps while the user reads.
  const waited = useRef(new Set<string | undefined>());
  for (const request of waiting) waited.current.add(request.turn);
  const isListening = state === 'listening';
  useEffect(() => {
    if (!waited.current.delete(turn)) isReading = false;
  }, [turn, isListening]);
  useEffect(() => {
    const listening = new AbortController();
    const takeOver = (): void => {
      isReading = true;
    };
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      scroller()?.addEventListener(type, takeOver, { signal: listening.signal, passive: true });
    return () => {
      listening.abort();
    };
  }, []);
  const pending = useRef<number>(undefined);
  useEffect(() => {
    pending.current ??= setTimeout(() => {
      pending.current = undefined;
      showNewest();
    }, GROWING_MS);
  });
}
