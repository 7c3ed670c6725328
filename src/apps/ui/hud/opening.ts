// The page tells the shell when its window can be shown, and when it has been open for long enough.
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { READING_MS, type OpenHud } from '../../../protocol/hud.ts';
import { send } from './send.ts';

/** A page that has never been on the screen gets no frames, and has no old picture to replace. */
const NO_FRAME_MS = 70;

/** The window stays hidden until the new content is painted, so that it never flashes what it showed last time. */
export function useReportDrawn(): void {
  useLayoutEffect(() => {
    const report = (): void => {
      cancel();
      send({ type: 'drawn' });
    };
    const timer = setTimeout(report, NO_FRAME_MS);
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(report)));
    const cancel = (): void => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
    return cancel;
  }, []);
}

/**
 * Marks the page as `pointed` while the pointer is over it. A new window is told of a pointer wherever the app last
 * saw one, such as on the Close button, so only a pointer that has moved counts.
 */
export function usePointerWatch(): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    let lastPlace: string | undefined;
    const onMove = ({ screenX, screenY }: PointerEvent): void => {
      const place = `${screenX},${screenY}`;
      if (place !== (lastPlace ?? place)) document.body.classList.add('pointed');
      lastPlace = place;
    };
    const onLeave = (): void => {
      lastPlace = undefined;
      document.body.classList.remove('pointed');
    };
    addEventListener('pointermove', onMove, listening);
    document.documentElement.addEventListener('pointerleave', onLeave, listening);
    return () => {
      listening.abort();
      onLeave();
    };
  }, []);
}

/** Closes an idle HUD once there has been time to read it, unless the user is at it. Jobs don't hold it open. */
export function useCloseWhenRead(view: OpenHud): void {
  const { state, download, entries, rings, typing, attachments } = view;
  const busy = state !== 'idle' || download !== undefined || attachments.length > 0;
  const readAt = Math.max(0, ...entries.map((entry) => entry.readAt ?? 0));
  useEffect(() => {
    if (busy) return undefined;
    // Someone who has opened the text box may have gone to fetch a file for it.
    const reading = rings.length > 0 || typing ? READING_MS.longest : readAt - Date.now();
    const closeUnlessInUse = (): void => {
      const drafting = typing && (document.hasFocus() || document.querySelector('textarea')?.value);
      if (!drafting && !document.body.matches('.pointed, .dropping'))
        send({ type: 'read', typing });
    };
    const timer = setInterval(closeUnlessInUse, Math.max(READING_MS.shortest, reading));
    return clearInterval.bind(null, timer);
  }, [busy, readAt, rings.length, typing]);
}
