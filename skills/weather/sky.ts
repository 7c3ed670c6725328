/** Each group of the WMO's weather codes is listed under its highest code. */
const SKIES: [number, string][] = [
  [0, 'clear'],
  [1, 'mostly clear'],
  [2, 'partly cloudy'],
  [3, 'overcast'],
  [48, 'fog'],
  [55, 'drizzle'],
  [57, 'freezing drizzle'],
  [61, 'light rain'],
  [63, 'rain'],
  [65, 'heavy rain'],
  [67, 'freezing rain'],
  [77, 'snow'],
  [82, 'showers'],
  [86, 'snow showers'],
  [99, 'thunderstorms'],
];

export function skyOf(code: number | null | undefined): string {
  return SKIES.find(([highest]) => (code ?? Infinity) <= highest)?.[1] ?? 'unknown';
}

export const isSnow = (code = 0): boolean =>
  (code >= 71 && code <= 77) || code === 85 || code === 86;
export const isStorm = (code = 0): boolean => code >= 95;
export const isRain = (code = 0): boolean => code >= 51 && !isSnow(code);
