import { z } from 'zod';
import type { Window, WindowsBackEnd } from './back-end.ts';

const SwayNode = z.object({
  id: z.number(),
  name: z.string().nullish(),
  pid: z.number().optional(),
  app_id: z.string().nullish(),
  window_properties: z.object({ class: z.string().nullish() }).optional(),
  nodes: z.array(z.unknown()).default([]),
  floating_nodes: z.array(z.unknown()).default([]),
});

export const sway: WindowsBackEnd = {
  suits: ({ isSway }) => isSway,
  list: async (programs) =>
    windowsIn(JSON.parse(await programs.output('swaymsg', '-t', 'get_tree'))),
  focus: (programs, id) => programs.output('swaymsg', `[con_id=${id}]`, 'focus'),
  close: (programs, id) => programs.output('swaymsg', `[con_id=${id}]`, 'kill'),
};

function windowsIn(tree: unknown): Window[] {
  const node = SwayNode.parse(tree);
  if (node.pid === undefined) return [...node.nodes, ...node.floating_nodes].flatMap(windowsIn);
  return [
    {
      id: String(node.id),
      application: node.app_id ?? node.window_properties?.class ?? '',
      title: node.name ?? '',
    },
  ];
}
