import { z } from 'zod';
import { Captured, ChosenDevices, Sound, Sounded } from './audio.ts';
import { ChromeReport, ChromeView } from './chrome.ts';
import { MAX_TEXT } from './constants.ts';
import { ReuseDictation } from './dictation.ts';
import { AssistantEvent } from './events.ts';
import { HotkeyKeys, HotkeyName } from './hotkeys.ts';
import { DirectCall, Answer, Confirmation, TurnRequest } from './requests.ts';
import { ToolRole } from './roles.ts';
import { RpcReply, RpcRequest } from './rpc-messages.ts';

/** The shell calls these methods on the audio page. */
export const audioMethods = {
  /** Ends when the sound has played, or when `hush` stops all sound. */
  play: { input: Sound, progress: Sounded, output: z.void() },
};
export type AudioMethods = typeof audioMethods;

/** The daemon calls these methods on the shell. */
export const shellMethods = {
  ...audioMethods,
  /** Cancelling the call closes the dialog. */
  confirm: { input: Confirmation, progress: z.literal('shown'), output: Answer },
  /** Tells whether these keys could be grabbed through X11, which they can't if another program has them. */
  canGrab: { input: z.string(), output: z.boolean() },
  drawChrome: { input: ChromeView, output: ChromeReport },
};
export type ShellMethods = typeof shellMethods;

export const AudioCommand = z.discriminatedUnion('type', [
  z.object({ type: z.literal('open_microphone') }),
  z.object({ type: z.literal('close_microphone') }),
  z.object({ type: z.literal('cue'), sound: Sound }),
  z.object({ type: z.literal('pause'), paused: z.boolean() }),
  z.object({ type: z.literal('pace'), prompt: z.boolean() }),
  ChosenDevices.extend({ type: z.literal('use_devices') }),
  z.object({ type: z.enum(['hush', 'reopen_speaker', 'find_devices']) }),
]);
export type AudioCommand = z.infer<typeof AudioCommand>;

export const AudioReport = z.discriminatedUnion('type', [
  z.object({ type: z.literal('microphone_opened'), device: z.string() }),
  z.object({
    type: z.literal('microphone_failed'),
    cause: z.enum(['missing', 'unavailable', 'lost']),
  }),
  z.object({ type: z.literal('frames'), frames: z.array(Captured) }),
]);
export type AudioReport = z.infer<typeof AudioReport>;

/** The user gives these commands from the HUD, the tray or the hotkey. */
export const UserCommand = z.discriminatedUnion('type', [
  TurnRequest.pick({ text: true, about: true }).extend({
    type: z.literal('ask'),
    /** A button calls the tool that has this role, and no model is asked. */
    button: z.object({ role: ToolRole, input: DirectCall.shape.input }).optional(),
  }),
  /** The file goes with the next request. One that is over the limit comes with its size and no bytes. */
  z.object({
    type: z.literal('attach'),
    name: z.string().max(4096),
    size: z.number(),
    bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array).optional(),
  }),
  /** With no id, all files are taken off. */
  z.object({ type: z.literal('detach'), id: z.int().optional() }),
  z.object({ type: z.enum(['cancel_turn', 'send_to_background']), turn: z.string() }),
  z.object({ type: z.enum(['cancel_job', 'dismiss_ring']), id: z.string() }),
  z.object({ type: z.literal('open_link'), url: z.string().max(MAX_TEXT) }),
  z.object({ type: z.literal('copy_text'), text: z.string() }),
  z.object({ type: z.literal('hotkey'), name: HotkeyName }),
  z.object({ type: z.enum(['listen', 'dictate', 'stop', 'new_conversation']) }),
  ReuseDictation,
  z.object({ type: z.literal('use_model'), name: z.string() }),
  z.object({ type: z.enum(['wake_word', 'local_only']), on: z.boolean() }),
  z.object({ type: z.literal('mute'), muted: z.boolean() }),
]);
export type UserCommand = z.infer<typeof UserCommand>;

/**
 * These travel on the private channel between the shell and the daemon that it started. Requests go both ways: the
 * daemon calls `shellMethods`, and the main window calls `windowMethods` through the shell.
 */
export const ToDaemon = z.discriminatedUnion('type', [
  ...RpcRequest.options,
  ...RpcReply.options,
  z.object({ type: z.literal('audio'), report: AudioReport }),
  z.object({ type: z.literal('command'), command: UserCommand }),
  z.object({ type: z.literal('extend') }),
  z.object({ type: z.literal('hotkeys_grabbed'), keys: HotkeyKeys }),
  z.object({ type: z.literal('main_window_shown') }),
  z.object({ type: z.literal('main_window_closed') }),
]);
export type ToDaemon = z.infer<typeof ToDaemon>;

export const ToShell = z.discriminatedUnion('type', [
  ...RpcRequest.options,
  ...RpcReply.options,
  z.object({ type: z.literal('event'), event: AssistantEvent }),
  z.object({ type: z.literal('audio'), command: AudioCommand }),
  z.object({ type: z.literal('hide_chrome') }),
  z.object({ type: z.literal('reconnect_sound') }),
  /** The shell grabs these keys through X11. Where the portal has the hotkey, the HUD names the `shown` keys. */
  z.object({ type: z.literal('hotkeys'), grab: HotkeyKeys, shown: z.string().optional() }),
  /** One of the desktop's own dialogs waits for the user, or no longer does. */
  z.object({ type: z.literal('desktop_asks'), isAsking: z.boolean() }),
  z.object({ type: z.literal('settings_changed') }),
  /** Chromium looks for a tray only when it makes an icon, so it needs a new one for each panel that starts. */
  z.object({ type: z.literal('make_tray_icon') }),
  z.object({
    type: z.literal('models'),
    names: z.array(z.string()),
    current: z.string(),
    localOnly: z.boolean(),
  }),
  z.object({ type: z.literal('ready'), greeting: z.string().optional(), welcome: z.boolean() }),
  z.object({ type: z.literal('erased') }),
  z.object({ type: z.literal('quit') }),
  /** The daemon can't start, and starting it again won't help. */
  z.object({ type: z.literal('fatal'), message: z.string() }),
]);
export type ToShell = z.infer<typeof ToShell>;
