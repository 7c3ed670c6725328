import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The reader is at this turn, whose top is `offset` pixels below the top of the view. */
export interface ReadingPlace {
  turn: string;
  offset: number;
}

/** Holds where the user stopped in each conversation. One that was read to its end has no entry. */
export const readingPlaces = new Map<string, ReadingPlace>();

const END_SLACK = 24;
/** Older turns are asked for this many pixels before the reader gets to them. */
const LOOK_AHEAD = 1500;

interface Options {
  conversation: string;
  /** The view opens here, or else at the end. */
  start: ReadingPlace | undefined;
  firstTurn: string | undefined;
  onNearTop: () => void;
}

interface Reading {
  scroller: RefObject<HTMLDivElement | null>;
  isAtEnd: boolean;
  goToEnd: () => void;
}

/** Follows new text while the reader is at the end, and otherwise keeps their place. */
export function useReadingPlace({ conversation, start, firstTurn, onNearTop }: Options): Reading {
  const scroller = useRef<HTMLDivElement>(null);
  const [isAtEnd, setIsAtEnd] = useState(start === undefined);
  const reading = useRef({ place: start, top: 0, onNearTop, conversation }).current;
  Object.assign(reading, { onNearTop, conversation });

  const restore = (): void => {
    const [view, { place }] = [scroller.current, reading];
    if (!view) return;
    const turn =
      place && view.querySelector<HTMLElement>(`[data-turn="${CSS.escape(place.turn)}"]`);
    // A turn that the browser has skipped has only a guessed height.
    if (turn) turn.style.contentVisibility = 'visible';
    view.scrollTop = turn
      ? view.scrollTop + offsetIn(view, turn) - place.offset
      : view.scrollHeight;
    reading.top = view.scrollTop;
  };
  const note = (): void => {
    const view = scroller.current;
    // Until the turns have loaded there is no place to note.
    if (!view?.querySelector('[data-turn]')) return;
    const distance = view.scrollHeight - view.clientHeight - view.scrollTop;
    const movedUp = view.scrollTop < reading.top;
    // Text that arrives also moves the end away, and that is no reason to stop following it.
    const follows = movedUp ? distance < 2 : distance < END_SLACK || !reading.place;
    reading.place = follows ? undefined : placeIn(view);
    reading.top = view.scrollTop;
    if (reading.place) readingPlaces.set(reading.conversation, reading.place);
    else readingPlaces.delete(reading.conversation);
    setIsAtEnd(follows);
    if (view.scrollTop < LOOK_AHEAD) reading.onNearTop();
  };

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return undefined;
    // The browser itself keeps a reader's place while the text around it changes in size.
    const sizes = new ResizeObserver(() => {
      if (!reading.place && view.scrollTop >= reading.top) restore();
      else note();
    });
    for (const part of [view, ...view.children]) sizes.observe(part);
    view.addEventListener('scroll', note, { passive: true });
    return sizes.disconnect.bind(sizes);
  }, []);
  useLayoutEffect(() => {
    // At the very top the browser keeps no place, and nothing has been placed at first.
    if (firstTurn !== undefined && scroller.current?.scrollTop === 0) restore();
  }, [firstTurn]);

  const goToEnd = (): void => {
    reading.place = undefined;
    restore();
    note();
  };
  return { scroller, isAtEnd, goToEnd };
}

const offsetIn = (view: Element, turn: Element): number =>
  turn.getBoundingClientRect().top - view.getBoundingClientRect().top;

/** Finds the first turn in view by halving, since this runs for each frame of a scroll. */
function placeIn(view: HTMLElement): ReadingPlace | undefined {
  const turns = view.querySelectorAll<HTMLElement>('[data-turn]');
  let [low, high] = [0, turns.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (offsetIn(view, turns.item(middle)) <= 0) low = middle;
    else high = middle - 1;
  }
  const turn = turns[low];
  return turn && { turn: turn.dataset.turn ?? '', offset: offsetIn(view, turn) };
}
