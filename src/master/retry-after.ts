/** Jarvis waits this long by itself. A longer wait is better told to the user at once. */
export const LONGEST_RETRY_SECONDS = 4;

/** Reads how long a service asks us to wait. It gives 0 where the service doesn't say. */
export function retrySeconds(headers: Headers | undefined): number {
  const after = headers?.get('retry-after') ?? '';
  const ms = Number(headers?.get('retry-after-ms')) || Number(after) * 1000;
  return Math.max(0, Math.ceil((ms || Date.parse(after) - Date.now() || 0) / 1000));
}

/** Finishes the sentence "Try again in". */
export function waitInWords(seconds: number): string {
  if (seconds <= 1) return 'a moment';
  if (seconds <= 600) return `${seconds} seconds`;
  if (seconds <= 7200) return `${Math.ceil(seconds / 60)} minutes`;
  return `${Math.ceil(seconds / 3600)} hours`;
}
