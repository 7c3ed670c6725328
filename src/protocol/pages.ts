import { z } from 'zod';
import { FoundDevices } from './audio.ts';
import type { ChromeView } from './chrome.ts';
import { WindowPage } from './window-api.ts';
import type { AssistantEvent } from './events.ts';
import { Answer, type Confirmation } from './requests.ts';
import { RpcReply, RpcRequest } from './rpc-messages.ts';
import { AudioReport, UserCommand, type AudioCommand } from './shell-channel.ts';

const Resize = z.object({ type: z.literal('resize'), height: z.number() });

/** Says where the main window should open. With a turn, it shows that turn's conversation. */
export const Destination = z.object({ page: WindowPage, turn: z.string().max(100).optional() });
export type Destination = z.infer<typeof Destination>;

export const FromHud = z.discriminatedUnion('type', [
  ...UserCommand.options,
  Resize,
  z.object({ type: z.literal('drawn') }),
  /** There has been time to read the HUD, in this kind of window. */
  z.object({ type: z.literal('read'), typing: z.boolean() }),
  z.object({ type: z.enum(['close', 'type', 'quit']) }),
  Destination.partial().extend({ type: z.literal('open') }),
]);
export type FromHud = z.infer<typeof FromHud>;

export const FromDialog = z.discriminatedUnion('type', [
  Resize,
  z.object({ type: z.literal('answer'), answer: Answer }),
]);
export type FromDialog = z.infer<typeof FromDialog>;

/** These pages are also told the name that the assistant goes by. */
export type ToDialog = Confirmation & { name: string };
export type ToLiveView = ChromeView & { name: string };
export type ToPill = Pick<ToLiveView, 'name' | 'task' | 'stepsLeft' | 'paused'>;

export const FromPill = z.object({ type: z.enum(['drawn', 'stop', 'extend']) });
export type FromPill = z.infer<typeof FromPill>;

export const FromAudio = z.discriminatedUnion('type', [
  ...AudioReport.options,
  FoundDevices,
  ...RpcReply.options,
]);
export type FromAudio = z.infer<typeof FromAudio>;

export type ToAudio = AudioCommand | RpcRequest;

/** The shell passes these on to the daemon. A reply is not among them, since it could approve a confirmation. */
export const FromMain = z.discriminatedUnion('type', [
  ...RpcRequest.options,
  ...UserCommand.options,
  /** While the current conversation is in front of the user, the HUD needn't repeat it. */
  z.object({ type: z.literal('shows_conversation'), isShown: z.boolean() }),
  /** An unsaved password must outlast the window, and mustn't reach the disk, so the shell holds it. */
  z.object({ type: z.literal('secret_drafts'), drafts: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal('find_devices') }),
  z.object({ type: z.literal('quit') }),
]);
export type FromMain = z.infer<typeof FromMain>;

export type ToMain =
  | AssistantEvent
  | RpcReply
  /** The daemon can't start, so the open requests will get no reply. */
  | { type: 'fatal'; message: string }
  | ({ type: 'page' } & Destination)
  | Extract<FromMain, { type: 'secret_drafts' }>
  | FoundDevices
  | { type: 'level'; level: number }
  /** The daemon has started again, or the settings have changed. */
  | { type: 'restarted' | 'settings' };

/** This is all that a page can reach outside its sandbox. */
export interface Bridge<Incoming, Outgoing> {
  send: (message: Outgoing) => void;
  /** Gives the path of a file that the user dropped or pasted, or "" if it isn't on a disk. */
  pathOf: (file: File) => string;
  /** Messages wait in the shell until this is called. */
  listen: (listener: (message: Incoming) => void) => void;
}
