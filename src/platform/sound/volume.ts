import { Problem } from '../../lib/errors.ts';

const FULL = 65_536;
/** This level shows as 0% and can't be heard, yet it leaves room to keep the balance for when the volume goes up again. */
const ALMOST_NOTHING = 300;

export interface Volume {
  /** This is the loudest channel's, as the desktops' own sliders show it. */
  percent: number;
  muted: boolean;
  /** Each channel's share of the loudest one's level. It is left out when they are all alike. */
  balance?: number[];
}

/** Reads what `pactl get-sink-volume` and `get-sink-mute` print. */
export function volumeOf(levelText: string, muteText: string): Volume {
  const levels = Array.from(levelText.matchAll(/: +(\d+) \//g), ([, level]) => Number(level));
  if (levels.length === 0) throw new Problem('This sound output has no volume that I can set.');
  const loudest = Math.max(...levels);
  const volume = { percent: Math.round((100 * loudest) / FULL), muted: muteText.includes('yes') };
  if (levels.every((level) => level === loudest)) return volume;
  return { ...volume, balance: levels.map((level) => Math.round((1000 * level) / loudest) / 1000) };
}

/** Gives the levels for `pactl set-sink-volume`. A single one sets every channel. */
export function levelsOf({ percent, balance }: Volume): string[] {
  const loudest = Math.max((percent * FULL) / 100, balance ? ALMOST_NOTHING : 0);
  return (balance ?? [1]).map((share) => String(Math.round(share * loudest)));
}
