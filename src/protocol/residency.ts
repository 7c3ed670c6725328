/** These run from the nearest to the farthest. An unknown destination counts as the farthest. */
export const REACHES = ['machine', 'network', 'internet', 'unknown'] as const;
export type Reach = (typeof REACHES)[number];

export const REACH_WORDS: Record<Reach, string> = {
  machine: 'stays on this machine',
  network: 'stays on the local network',
  internet: 'goes to the internet',
  unknown: "can't be determined",
};

export interface Destination {
  reach: Reach;
  host: string | null;
}

export interface Residence extends Destination {
  what: string;
  name: string;
  /** This is true when the privacy setting, such as Local only, forbids this destination. */
  refused: boolean;
}
