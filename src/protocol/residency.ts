/** From the nearest to the farthest. What can't be told counts as the farthest. */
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
  /** By the floor. */
  refused: boolean;
}
