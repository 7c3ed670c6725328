import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Problem } from '../../lib/errors.ts';
import { childEnvironment } from '../../lib/secrets/keys.ts';

const PLAYERS = [['paplay'], ['pw-play', '-'], ['aplay', '-q']] as const;

/** Plays a WAV file through the first player that works, for when no shell is there to do it. */
export async function playWav(wav: Buffer): Promise<void> {
  for (const [command, ...args] of PLAYERS) {
    const env = childEnvironment(process.env);
    const player = spawn(command, args, { env, stdio: ['pipe', 'ignore', 'ignore'] });
    player.stdin.on('error', () => undefined).end(wav);
    await once(player, 'close').catch(() => undefined);
    if (player.exitCode === 0) return;
  }
  throw new Problem(
    'No sound could be played. Check that the sound server runs and that paplay is installed, or use --out FILE.',
  );
}
