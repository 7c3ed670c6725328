// The main window's requests change settings and keys, so they travel only on the shell's private channel.
import { z } from 'zod';
import { PAGES } from './constants.ts';
import type { Handlers, InputOf, OutputOf } from './rpc.ts';
import { activityMethods } from './window/activity.ts';
import { calendarMethods } from './window/calendars.ts';
import { conversationMethods } from './window/conversations.ts';
import { doctorMethods } from './window/doctor.ts';
import { fileMethods } from './window/files.ts';
import { hotkeyMethods } from './window/hotkeys.ts';
import { modelMethods } from './window/models.ts';
import { mailMethods } from './window/mail.ts';
import { memoryMethods } from './window/memory.ts';
import { privacyMethods } from './window/privacy.ts';
import { routineMethods } from './window/routines.ts';
import { serverMethods } from './window/servers.ts';
import { settingMethods } from './window/settings.ts';
import { skillMethods } from './window/skills.ts';
import { storageMethods } from './window/storage.ts';
import { timerMethods } from './window/timers.ts';
import { voiceMethods } from './window/voice.ts';
import { welcomeMethods } from './window/welcome.ts';

export const WindowPage = z.enum(PAGES);
export type WindowPage = z.infer<typeof WindowPage>;

/** Inputs come from a page, and are checked. The page trusts the daemon, so a `z.custom` output gives only its type. */
export const windowMethods = {
  ...activityMethods,
  ...calendarMethods,
  ...conversationMethods,
  ...doctorMethods,
  ...fileMethods,
  ...hotkeyMethods,
  ...modelMethods,
  ...mailMethods,
  ...memoryMethods,
  ...privacyMethods,
  ...routineMethods,
  ...serverMethods,
  ...settingMethods,
  ...skillMethods,
  ...storageMethods,
  ...timerMethods,
  ...voiceMethods,
  ...welcomeMethods,
};

export type WindowMethods = typeof windowMethods;
export type WindowMethod = keyof WindowMethods;
export type WindowInput<M extends WindowMethod> = InputOf<WindowMethods[M]>;
export type WindowOutput<M extends WindowMethod> = OutputOf<WindowMethods[M]>;
export type WindowHandlers<M extends WindowMethod> = Handlers<Pick<WindowMethods, M>>;
