import type { Sound } from '../../protocol/audio.ts';

const RATE = 22_050;
const ATTACK_SECONDS = 0.005;

/** Makes notes that are struck one after another and fade, like a small bell's. */
export function chime(
  hertz: number[],
  gapSeconds: number,
  fadeSeconds: number,
  loudness: number,
): Sound {
  const samples = Float32Array.from(
    { length: Math.ceil(RATE * (gapSeconds * (hertz.length - 1) + fadeSeconds)) },
    (_, at) =>
      hertz.reduce((sum, pitch, note) => {
        const t = at / RATE - note * gapSeconds;
        const envelope =
          t < 0 ? 0 : Math.min(1, t / ATTACK_SECONDS) * Math.exp((-6 * t) / fadeSeconds);
        return sum + loudness * envelope * Math.sin(2 * Math.PI * pitch * t);
      }, 0),
  );
  return { samples, rate: RATE };
}
