// These are the state, events and effects of turn-taking. The rules are in session.ts.
import type { Route } from '../assistant/routing/router.ts';
import type { Workload } from '../assistant/schedule.ts';
import type { Listening } from '../assistant/voice-port.ts';
import type { TurnRequest } from '../protocol/requests.ts';

/** Says why Jarvis listens without waiting for its name. An `afterthought` is the moment just after a request. */
export type Attention =
  'request' | 'follow_up' | 'missing_slot' | 'afterthought' | 'answer' | 'dictation';

/** A hotkey leaves `up` only when its release will be reported. */
export type Key = 'up' | 'held' | 'released';

export interface SpokenTurn {
  id: string;
  text: string;
  forModel: boolean;
  /** An instant command is answered before any other speech goes on. */
  goesFirst: boolean;
}

export interface Session {
  settings: { wakeWord: boolean; bargeIn: boolean; followUp: boolean };
  muted: boolean;
  /** The settings page is showing the microphone's level. */
  metered: boolean;
  /** The microphone's last fault is kept so that it is reported only once. */
  fault: string | undefined;
  key: Key;
  attention: { kind: Attention; leftMs: number } | undefined;
  /** This is set while the user speaks, and remembers why Jarvis was listening when they began. */
  utterance: { attention: Attention | undefined } | undefined;
  /** Lists the spoken turns that haven't ended, with the oldest first. */
  turns: readonly SpokenTurn[];
  /** This is the id of the speech that has the speaker. A turn's reply has the turn's id. */
  speaking: string | undefined;
  waitingToSpeak: readonly string[];
  /** The user has paused this speech, and may ask for the rest of it. */
  paused: string | undefined;
  dialog: 'opening' | 'shown' | undefined;
  /** Holds as much of the last reply as the user heard before they spoke over it. */
  cutInAfter: string | undefined;
}

export interface Words {
  text: string;
  route: Route;
  answer: 'yes' | 'no' | undefined;
  /** If these words start a turn, it gets this id. */
  turn: string;
}

export type SessionEvent =
  // These come from the user's keys, clicks and commands.
  | { type: 'listen' | 'stop' | 'invite' | 'pause' | 'resumed' }
  | { type: 'dictate'; holdable?: boolean }
  | { type: 'hotkey'; holdable: boolean; workload: Workload }
  | { type: 'key_released'; heldMs: number }
  | { type: 'mute' | 'meter'; on: boolean }
  | { type: 'settings'; settings: Session['settings'] }
  // These come from the microphone. Time passes only as its frames arrive.
  | { type: 'microphone_opened' }
  | { type: 'microphone_failed'; fault: string }
  | { type: 'quiet'; ms: number; fault?: string }
  | { type: 'utterance_began'; woken: boolean }
  /** With no words it was noise, an echo, or the name alone. */
  | { type: 'utterance_ended'; words?: Words; nameAlone?: boolean }
  /** A long dictation is recognised in pieces, while the user speaks on. */
  | { type: 'dictated'; text: string }
  /** Dictation ends when the user says so, or when the words can't be typed. */
  | { type: 'dictation_ended' }
  // These come from turns, their speech and their dialogs.
  | { type: 'wants_to_speak' | 'fell_silent'; speech: string }
  | { type: 'tool_started'; turn: string }
  | { type: 'turn_ended'; turn: string; listening: Listening }
  | { type: 'dialog_opened' | 'dialog_shown' | 'dialog_asked' | 'dialog_closed' }
  | { type: 'job_announced' | 'conversation_moved_on' };

/** Tells a step what the devices are doing at that moment. */
export interface Readings {
  microphoneIsLive: boolean;
  /** Gives the words of a speech that have been played so far. */
  heardOf: (speech: string) => string;
}

/** Describes the state that the devices should be in. `engaged` means listening for more than the wake word. */
export interface Devices {
  microphone: 'closed' | 'wake_word' | 'engaged';
  showsListening: boolean;
  speechPaused: boolean;
  key: Key;
}

export type SessionEffect =
  | { type: 'devices'; devices: Devices }
  /** A suspended speech goes on later, from the sentence that it was in. */
  | { type: 'speak' | 'suspend' | 'cut_off' | 'pause'; speech: string }
  | { type: 'cue'; name: 'listening' | 'done' }
  | { type: 'attending'; dictation: boolean }
  /** There is no route when two utterances were joined, because the joined text has yet to be routed. */
  | { type: 'submit'; turn: string; request: TurnRequest; route: Route | undefined }
  | { type: 'cancel_turn'; turn: string }
  | { type: 'answer_dialog'; answer: 'yes' | 'no' }
  | { type: 'type'; text: string }
  | { type: 'notice'; level: 'info' | 'problem'; text: string; aloud?: boolean }
  /** The command that caused this step can't be carried out. */
  | { type: 'refuse'; reason: string }
  /** `finish_typing` follows a dictation's last words, while `stop_typing` also holds back those that wait. */
  | { type: 'start_typing' | 'choose_field' | 'finish_typing' | 'stop_typing' }
  | { type: 'drop_utterance' }
  | { type: 'warm' | 'silence_ringing' | 'interrupt_work' };
