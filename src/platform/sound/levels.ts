import { outside, within, type Period } from '../../lib/audio/periods.ts';

/** A shorter sound can't hold a word. */
const SHORTEST_WORD_MS = 200;
/** A sound that Jarvis played may still show on a sink for this long. A relay can add seconds. */
const OWN_TAIL_MS = { direct: 500, relayed: 2500 };
const OWN_LEAD_MS = 200;

/** Records how loud one sink or stream has been. */
export class Levels {
  readonly loud: Period[] = [];
  /** It may have played unmeasured in these periods. The last has no end while that is still so. */
  readonly gaps: Period[] = [];
  measuredAt = -Infinity;

  lose(at: number): void {
    if (this.gaps.at(-1)?.to !== Infinity) this.gaps.push({ from: at, to: Infinity });
  }

  /** Records that the stream was paused or closed. */
  stop(at: number): void {
    const gap = this.gaps.at(-1);
    if (gap?.to === Infinity) gap.to = at;
  }

  add(period: Period, isLoud: boolean): void {
    const gap = this.gaps.at(-1);
    if (gap?.to === Infinity) {
      if (period.from - gap.from < SHORTEST_WORD_MS) this.gaps.pop();
      else gap.to = period.from;
    }
    this.measuredAt = period.to;
    if (!isLoud) return;
    const last = this.loud.at(-1);
    if (last && period.from - last.to < SHORTEST_WORD_MS) last.to = period.to;
    else this.loud.push({ ...period });
  }
}

export interface Measurements {
  /** Each stream of another program is measured by itself. */
  streams: Levels[];
  /** A sink's level includes Jarvis's own sound. */
  sinks: { levels: Levels; relayedTo: boolean }[];
  /** Jarvis itself played something in these periods. */
  own: Period[];
}

/** Finds when other programs were audible. In doubt, they count as audible. */
export function audibleIn({ streams, sinks, own }: Measurements): Period[] {
  const unexplained = sinks.flatMap(({ levels, relayedTo }) => {
    const tail = OWN_TAIL_MS[relayedTo ? 'relayed' : 'direct'];
    const explained = own.map(({ from, to }) => ({ from: from - OWN_LEAD_MS, to: to + tail }));
    return outside(levels.loud, explained);
  });
  // A stream that wasn't measured counts as quiet only while every sink was seen to be.
  const notQuiet = sinks.flatMap(({ levels }) => [...levels.loud, ...levels.gaps]);
  return [
    ...unexplained,
    ...streams.flatMap(({ loud, gaps }) => [...loud, ...within(gaps, notQuiet)]),
  ];
}
