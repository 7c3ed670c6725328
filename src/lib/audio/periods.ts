/** Both ends are in the milliseconds of `performance.now()`. */
export interface Period {
  from: number;
  to: number;
}

export function overlaps(one: Period, other: Period): boolean {
  return one.from < other.to && other.from < one.to;
}

/** Gives the times that lie in both lists. */
export function within(periods: readonly Period[], others: readonly Period[]): Period[] {
  return periods.flatMap((period) =>
    others
      .filter((other) => overlaps(period, other))
      .map(({ from, to }) => ({ from: Math.max(from, period.from), to: Math.min(to, period.to) })),
  );
}

/** Gives the times that lie in the first list and not in the second. */
export function outside(periods: readonly Period[], others: readonly Period[]): Period[] {
  return others.reduce<Period[]>(
    (rest, other) =>
      within(rest, [
        { from: -Infinity, to: other.from },
        { from: other.to, to: Infinity },
      ]),
    [...periods],
  );
}
