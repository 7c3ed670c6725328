import { statfs } from 'node:fs/promises';
import { availableParallelism, freemem, loadavg, totalmem, uptime } from 'node:os';
import { z } from 'zod';
import {
  action,
  allOf,
  defineTool,
  explain,
  formatSize,
  time,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { SWITCHES } from './controls.ts';

const POWER = {
  suspend: ['Suspend', 'Suspend the computer'],
  power_off: ['PowerOff', 'Turn the computer off. Unsaved work will be lost'],
  restart: ['Reboot', 'Restart the computer. Unsaved work will be lost'],
} as const;

export const systemTools = (context: SkillContext): SkillTool[] => [
  defineTool({
    name: 'system_status',
    description:
      'The battery, disk, memory, load, volume, brightness, Wi-Fi, Bluetooth and Do Not Disturb.',
    input: z.object({}),
    permission: 'read_only',
    timeoutMs: 15_000,
    trusted: true,
    needs: 'UPower for the battery',
    prepare: () =>
      action('Check the system', async () => {
        const rows = await Promise.all(
          Object.entries(readings(context)).map(([name, read]) =>
            Promise.try(read).then(
              (detail) => ({ name, detail, known: true }),
              (error: unknown) => ({ name, detail: explain(error), known: false }),
            ),
          ),
        );
        return {
          text: rows.map(({ name, detail }) => `${name}: ${detail}`).join('\n'),
          card: {
            kind: 'list',
            title: 'System',
            entries: rows.filter(({ known }) => known),
            more: 0,
          },
        };
      }),
  }),
  defineTool({
    name: 'lock_screen',
    runsBeside: true,
    endsListening: true,
    description: 'Lock the screen.',
    input: z.object({}),
    permission: 'writes_local',
    timeoutMs: 30_000,
    trusted: true,
    needs: "The desktop's screen saver, or a locker",
    prepare: () =>
      action('Lock the screen', () =>
        context.desktop.lock.lock().then(() => ({ text: 'Locked.', reply: 'Locked.' })),
      ),
  }),
  defineTool({
    name: 'power',
    description: 'Suspend, turn off or restart the computer.',
    input: z.object({ action: z.enum(['suspend', 'power_off', 'restart']) }),
    permission: 'destructive',
    timeoutMs: 15_000,
    trusted: true,
    needs: 'logind',
    async prepare(input) {
      const [method, summary] = POWER[input.action];
      const { power } = context.desktop;
      const objectors = await power.objectors(method);
      const warning = objectors.length > 0 ? `. This would interrupt ${allOf(objectors)}` : '';
      return action(summary + warning, () => power.leave(method).then(() => ({ text: 'Done.' })));
    },
  }),
];

function readings({
  desktop: { backlight, power, sound, switches },
  paths,
}: SkillContext): Record<string, () => string | Promise<string>> {
  const states = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map(
    (name) => [SWITCHES[name], async () => ((await switches[name].get()) ? 'on' : 'off')] as const,
  );
  return {
    async Battery() {
      const battery = await power.battery();
      if (!battery) return 'none';
      const left =
        battery.seconds > 0
          ? `, ${time.sayDuration(60 * Math.ceil(battery.seconds / 60))} to go`
          : '';
      return `${battery.percent}%, ${battery.state}${left}`;
    },
    async Disk() {
      const { bavail, blocks, bsize } = await statfs(await paths.resolve('~'));
      return `${formatSize(bavail * bsize)} free of ${formatSize(blocks * bsize)}`;
    },
    Memory: () => `${formatSize(freemem())} free of ${formatSize(totalmem())}`,
    Load: () => `${(loadavg()[0] ?? 0).toFixed(1)} on ${availableParallelism()} cores`,
    Uptime: () => time.sayDuration(60 * Math.ceil(uptime() / 60)),
    Volume: () =>
      sound.volume().then(({ percent, muted }) => `${percent}%${muted ? ', muted' : ''}`),
    Brightness: async () => `${await backlight.percent()}%`,
    ...Object.fromEntries(states),
  };
}
