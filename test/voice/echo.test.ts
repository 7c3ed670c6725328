import { describe, expect, test } from 'vitest';
import { EchoGuard } from '../../src/voice/input/echo.ts';

describe('echo', () => {
  const at = (level) => new Float32Array(512).fill(level);
  const settled = (raw) => {
    const guard = new EchoGuard();
    for (let frame = 0; frame < 50; frame++)
      expect(
        guard.filter({ samples: at(raw), cancelled: at(raw / 10), played: 0.1 }).admitted,
      ).toBe(false);
    return guard;
  };

  test('with a headset a quiet voice gets through, though the canceller mutes it', () => {
    expect(settled(0.001).filter({ samples: at(0.02), cancelled: at(0), played: 0.1 })).toEqual({
      samples: at(0.02),
      admitted: true,
    });
  });

  test('with a headset, a second of noise is not taken for an echo', () => {
    const guard = settled(0.001);
    const hear = () => guard.filter({ samples: at(0.02), cancelled: at(0), played: 0.1 });
    expect(Array.from({ length: 30 }, hear).at(-1)).toEqual({ samples: at(0.02), admitted: true });
  });

  test('an echo that comes late is not taken for a headset, and stays out', () => {
    const guard = new EchoGuard();
    const stretch = (frames, level) => Array(frames).fill(level);
    const sentence = [...stretch(22, 0.02), ...stretch(10, 0)];
    const admitted = [...stretch(14, 0), ...sentence, ...sentence, ...sentence].filter(
      (level) => guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 }).admitted,
    );
    expect(admitted).toEqual([]);
  });

  test('with speakers a voice that drowns the echo gets through, though the canceller mutes it', () => {
    const guard = settled(0.02);
    const hear = (level) => guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 });
    expect([0.04, 0.04, 0.04].map(hear).at(-1)).toEqual({ samples: at(0), admitted: false });
    expect([0.1, 0.1, 0.1].map(hear).at(-1)).toEqual({ samples: at(0.1), admitted: true });
  });

  test('a soft answer gets through once the echo of the last word has died, and not before', () => {
    const guard = settled(0.06);
    const admits = (level) =>
      guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 }, { hasFinished: true })
        .admitted;
    expect([0.02, 0, 0, 0.02, 0, 0, 0, 0].map(admits)).not.toContain(true);
    expect([0.02, 0.02].map(admits)).toEqual([true, true]);
  });

  test('with speakers a slip of the canceller stays out and a voice gets through, until two false alarms', () => {
    const guard = settled(0.06);
    const admits = (level) =>
      guard.filter({ samples: at(0.06 + level), cancelled: at(level), played: 0.1 }).admitted;
    expect([0.03, 0.1, 0.1, 0.1].map(admits)).toEqual([false, false, false, true]);
    guard.learn(true);
    guard.learn(true);
    expect([guard.halfDuplex, admits(1)]).toEqual([true, false]);
  });
});
