/** A result is what one part of the benchmark found for one pipeline. */
export interface Result {
  name: string;
  lines: string[];
  /** Jarvis's figures are printed as shares of the other pipelines' figures of the same names. */
  figures?: Record<string, number>;
}

/** A turn with no answer counts as the slowest. */
function percentile(values: number[], share: number): number {
  const sorted = values
    .map((value) => (Number.isNaN(value) ? Infinity : value))
    .sort((a, b) => a - b);
  return Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN);
}

export function percentiles(values: number[]): { p50: number; p95: number } {
  return { p50: percentile(values, 0.5), p95: percentile(values, 0.95) };
}

export function describeTimes(values: number[]): string {
  const { p50, p95 } = percentiles(values);
  return `p50 ${p50} ms, p95 ${p95} ms`;
}

export function describeShare(count: number, total: number): string {
  return `${((100 * count) / Math.max(1, total)).toFixed(1)}% (${count} of ${total})`;
}

export function printResults(part: string, results: Result[]): void {
  const jarvis = results.find(({ name }) => name === 'jarvis');
  for (const result of results) {
    const shares = Object.entries(result.figures ?? {}).map(
      ([figure, value]) => `${figure} ${((jarvis?.figures?.[figure] ?? NaN) / value).toFixed(2)}`,
    );
    const compared = jarvis && result !== jarvis && shares.length > 0;
    const comparison = compared ? [`Jarvis's share of that: ${shares.join(', ')}`] : [];
    console.log(`${part}, ${result.name}: ${[...result.lines, ...comparison].join('\n  ')}`);
  }
}

/** Prints the detail of one turn when VERBOSE is set. */
export function trace(...details: unknown[]): void {
  if (process.env.VERBOSE) console.error(...details);
}
