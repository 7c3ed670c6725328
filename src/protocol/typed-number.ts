/** Groups of three digits, with the same mark between them all, as in "100,000" or "1 000 000". */
const GROUPED = /^-?[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*$/;
const DECIMAL = /^-?(\d+[.,]?\d*|[.,]\d+)$/;

/** Reads a number as people type it. "1,5" and "1.5" are both one and a half, and "20,000" and "20.000" are both twenty thousand. */
export function numberIn(typed: string): number | undefined {
  const text = typed.normalize('NFKC').trim();
  if (GROUPED.test(text)) return Number(text.replace(/[^-\d]/g, ''));
  return DECIMAL.test(text) ? Number(text.replace(',', '.')) : undefined;
}
