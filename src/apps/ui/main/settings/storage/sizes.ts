const UNITS = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

/** Gives "40 kB", "2.5 MB" or "1.2 GB". */
export function saySize(bytes: number): string {
  const step = Math.max(
    0,
    UNITS.findLastIndex((_, at) => bytes >= 1000 ** (at + 1)),
  );
  const size = bytes / 1000 ** (step + 1);
  return size.toLocaleString(undefined, {
    style: 'unit',
    unit: UNITS[step],
    maximumFractionDigits: step > 0 && size < 10 ? 1 : 0,
  });
}
