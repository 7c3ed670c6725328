import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { Rect } from '../../protocol/geometry.ts';
import type { Compositor, CompositorWindow } from './compositor.ts';
import { exchange } from './control-socket.ts';

const MAGIC = 'i3-ipc';
const HEADER_BYTES = MAGIC.length + 8;
const MESSAGES = { command: 0, tree: 4 };

const TreeNode = z.object({
  id: z.number(),
  name: z.string().nullish(),
  focused: z.boolean(),
  visible: z.boolean().nullish(),
  pid: z.number().nullish(),
  app_id: z.string().nullish(),
  window_properties: z.object({ class: z.string().nullish() }).optional(),
  rect: Rect,
  window_rect: Rect,
  nodes: z.array(z.unknown()).default([]),
  floating_nodes: z.array(z.unknown()).default([]),
});
type TreeNode = z.infer<typeof TreeNode>;

const Outcomes = z.array(z.object({ success: z.boolean(), error: z.string().optional() }));

/** Talks to sway as `swaymsg` does, which is too slow to start before each key. */
export class Sway implements Compositor {
  readonly #socket: string;

  constructor(socket: string) {
    this.#socket = socket;
  }

  async windows(): Promise<CompositorWindow[]> {
    return (await this.#nodes()).filter(isWindow).map((node) => ({
      id: String(node.id),
      application: node.app_id ?? node.window_properties?.class ?? '',
      title: node.name ?? '',
      pid: node.pid ?? 0,
      box: {
        ...node.window_rect,
        x: node.rect.x + node.window_rect.x,
        y: node.rect.y + node.window_rect.y,
      },
      visible: node.visible === true,
      focused: node.focused,
    }));
  }

  /** Nothing in the tree has the focus while a locker or a launcher has taken it from a window. */
  async focusHolder(): Promise<'window' | 'workspace' | 'nothing'> {
    const focused = (await this.#nodes()).find((node) => node.focused);
    if (!focused) return 'nothing';
    return flatten(focused).some(isWindow) ? 'window' : 'workspace';
  }

  focus(id: string): Promise<void> {
    return this.#command(id, 'focus');
  }

  close(id: string): Promise<void> {
    return this.#command(id, 'kill');
  }

  async #command(id: string, command: string): Promise<void> {
    const outcomes = await this.#ask(MESSAGES.command, `[con_id=${Number(id)}] ${command}`);
    const failed = Outcomes.parse(outcomes).find(({ success }) => !success);
    if (failed) throw new Problem(`sway refused: ${failed.error ?? 'it gave no reason.'}`);
  }

  async #nodes(): Promise<TreeNode[]> {
    return flatten(TreeNode.parse(await this.#ask(MESSAGES.tree)));
  }

  async #ask(message: number, text = ''): Promise<unknown> {
    const sizes = Buffer.from(Uint32Array.of(Buffer.byteLength(text), message).buffer);
    const reply = await exchange(
      { name: 'sway', socket: this.#socket },
      Buffer.concat([Buffer.from(MAGIC), sizes, Buffer.from(text)]),
      (data) =>
        data.length >= HEADER_BYTES &&
        data.length >= HEADER_BYTES + data.readUInt32LE(MAGIC.length),
    );
    return JSON.parse(reply.toString('utf8', HEADER_BYTES));
  }
}

const isWindow = ({ pid }: TreeNode): boolean => pid !== undefined;

function flatten(node: TreeNode): TreeNode[] {
  const children = [...node.nodes, ...node.floating_nodes];
  return [node, ...children.flatMap((child) => flatten(TreeNode.parse(child)))];
}
