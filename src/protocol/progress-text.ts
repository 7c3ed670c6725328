// The HUD and the command line word running work alike, and a page can import only this folder.

/** Gives "0:07", "12:30" or "1:02:03". */
export function formatClock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`.replace(/^0:0?/, '');
}

/** Gives the last lines that aren't blank. */
export function lastLines(output: string, count: number): string[] {
  return output
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== '')
    .slice(-count);
}
