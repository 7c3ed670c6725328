import { z } from 'zod';
import { action, defineTool, type SkillContext, type SkillTool } from '../../src/skills/api.ts';

const COMMON = {
  permission: 'writes_local',
  timeoutMs: 15_000,
  trusted: true,
  echoes: false,
} as const;
export const SWITCHES = { wifi: 'Wi-Fi', bluetooth: 'Bluetooth', do_not_disturb: 'Do Not Disturb' };
type Switch = keyof typeof SWITCHES;

const Level = z.object({
  percent: z.number().min(0).max(100).optional(),
  change: z
    .number()
    .min(-100)
    .max(100)
    .optional()
    .describe('Percentage points up, or down if negative'),
});

const said = (text: string): { text: string; reply: string } => ({ text, reply: text });

/** A level that is already over 100 may come down by steps, but never goes up. */
function levelOf({ percent, change = 0 }: z.infer<typeof Level>, now: number): number {
  return Math.round(percent ?? Math.max(0, Math.min(Math.max(100, now), now + change)));
}

export function controlTools({
  desktop: { backlight, sound, switches },
  undo,
}: SkillContext): SkillTool[] {
  const setVolume = undo.track('volume', {
    read: () => sound.volume(),
    write: (_, to) => sound.setVolume(to),
  });
  const setBrightness = undo.track('brightness', {
    read: () => backlight.percent(),
    write: (_, to) => backlight.set(to),
  });
  const setSwitch = undo.track('switch', {
    read: (name) => switches[name as Switch].get(),
    write: (name, on) => switches[name as Switch].set(on),
  });
  return [
    defineTool({
      ...COMMON,
      name: 'set_volume',
      description: 'Set, change, mute or unmute the volume.',
      input: Level.extend({ muted: z.boolean().optional() }).refine(
        (input) => Object.keys(input).length > 0,
        'Give percent, change or muted',
      ),
      harmless: true,
      needs: 'pactl',
      prepare: (input) =>
        action('Set the volume', async ({ turn }) => {
          const now = await sound.volume();
          const to = {
            ...now,
            percent: levelOf(input, now.percent),
            muted: input.muted ?? (now.muted && (input.change ?? 0) < 0),
          };
          await setVolume({
            turn,
            to,
            undone: now.muted ? 'Muted again.' : `The volume is back at ${now.percent}%.`,
          });
          const { percent, muted } = await sound.volume();
          return {
            ...said(muted ? 'Muted.' : `Volume ${percent}%.`),
            card: { kind: 'level', title: muted ? 'Volume, muted' : 'Volume', percent },
          };
        }),
    }),
    defineTool({
      ...COMMON,
      name: 'set_brightness',
      description: "Set or change the screen's brightness.",
      input: Level.refine((input) => Object.keys(input).length > 0, 'Give percent or change'),
      needs: 'A backlight, logind',
      prepare: (input) =>
        action('Set the brightness', async ({ turn }) => {
          const now = await backlight.percent();
          const to = levelOf(input, now);
          await setBrightness({ turn, to, undone: `The brightness is back at ${now}%.` });
          const percent = await backlight.percent();
          return {
            ...said(`Brightness ${percent}%.`),
            card: { kind: 'level', title: 'Brightness', percent },
          };
        }),
    }),
    defineTool({
      ...COMMON,
      name: 'set_switch',
      timeoutMs: 30_000,
      description: 'Turn Wi-Fi, Bluetooth or Do Not Disturb on or off.',
      input: z.object({ name: z.enum(['wifi', 'bluetooth', 'do_not_disturb']), on: z.boolean() }),
      needs:
        "NetworkManager; BlueZ; GNOME's, Plasma's or Xfce's notifications, dunst, mako or swaync",
      prepare: ({ name, on }) =>
        action(`Turn ${SWITCHES[name]} ${on ? 'on' : 'off'}`, async ({ turn }) => {
          await setSwitch({
            turn,
            key: name,
            to: on,
            undone: `${SWITCHES[name]} is ${on ? 'off' : 'on'} again.`,
          });
          return said(`${SWITCHES[name]} is ${on ? 'on' : 'off'}.`);
        }),
    }),
  ];
}
