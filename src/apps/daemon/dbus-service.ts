import { DBusError, NameFlag, RequestNameReply } from 'dbus-next';
import type { z } from 'zod';
import { publish } from '../../platform/dbus/bus-object.ts';
import type { Bus } from '../../platform/dbus/bus.ts';
import {
  ASSISTANT_INTERFACE,
  BUS_NAME,
  CLIENT_INTERFACE,
  ERROR_NAMES,
  OBJECT_PATH,
} from '../../protocol/dbus.ts';
import type { TurnEvent } from '../../protocol/events.ts';
import { KeyChange } from '../../protocol/hotkeys.ts';
import { Query } from '../../protocol/queries.ts';
import { TurnRequest } from '../../protocol/requests.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { VERSION } from '../../lib/version.ts';
import type { Jarvis } from './assemble.ts';
import type { Listener } from '../../assistant/event-stream.ts';
import { Waiting } from '../../assistant/waiting.ts';

const SIGNALS = {
  TurnStarted: 'ss',
  Heard: 'ss',
  ReplyDelta: 'ss',
  ToolStarted: 'ss',
  ToolFinished: 'sss',
  ConfirmationRequested: 'ss',
  ComputerUseChanged: 'bu',
  TurnFinished: 'sss',
  JobFinished: 'sss',
};

/** These end the process that holds Jarvis. */
export interface Exits {
  quit: () => void;
  /** Only a Jarvis that yields to the tray app has this. */
  handOver?: () => void;
}

/** Publishes the assistant for as long as this bus lasts. */
export async function serve(bus: Bus, jarvis: Jarvis, exits: Exits): Promise<void> {
  for (const view of [publishAssistant(bus, jarvis), publishClient(bus, jarvis, exits)])
    bus.lost.catch(jarvis.events.subscribe(view));
  const reply = await bus.raw.requestName(BUS_NAME, NameFlag.DO_NOT_QUEUE);
  if (reply !== RequestNameReply.PRIMARY_OWNER) {
    throw new Problem(
      `Another Jarvis already has the name ${BUS_NAME} on this bus. Quit it first.`,
    );
  }
}

function publishAssistant(bus: Bus, { assistant, query }: Jarvis): Listener {
  const published = publish(bus, OBJECT_PATH, ASSISTANT_INTERFACE, {
    methods: {
      Ask: {
        inSignature: 's',
        outSignature: 's',
        run: plainly((text: string) => assistant.ask({ text }, 'dbus')),
      },
      Listen: { run: plainly(assistant.listen.bind(assistant)) },
      Dictate: { run: plainly(assistant.dictate.bind(assistant, false)) },
      Stop: { run: plainly(assistant.stop.bind(assistant)) },
      ListJobs: {
        outSignature: 'a(sss)',
        run: () =>
          query({ type: 'jobs' }).then(
            (jobs) => jobs.map(({ id, task, state }) => [id, task, state]),
            toBusError,
          ),
      },
      CancelJob: {
        inSignature: 's',
        run: (id: string) => query({ type: 'cancel_job', id }).then(() => undefined, toBusError),
      },
      Say: { inSignature: 's', run: plainly(assistant.say.bind(assistant)) },
    },
    properties: {
      State: { signature: 's', get: () => assistant.state },
      Muted: {
        signature: 'b',
        get: () => assistant.muted,
        set: (muted: boolean) => (assistant.muted = muted),
      },
      Version: { signature: 's', get: () => VERSION },
    },
    signals: SIGNALS,
  });
  return (event) => {
    if (event.type === 'status') published.propertiesChanged();
    if (event.type === 'computer_use')
      published.signal('ComputerUseChanged', event.active, event.stepsLeft);
    if (event.type === 'job_finished')
      published.signal('JobFinished', event.job.id, event.job.state, event.job.text);
    if (!('turn' in event)) return;
    const [name, ...values] = signalOf(event);
    if (name) published.signal(name, event.turn, ...values);
  };
}

function signalOf(event: TurnEvent): [keyof typeof SIGNALS, ...string[]] | [] {
  switch (event.type) {
    case 'turn_started':
      return ['TurnStarted', event.source];
    case 'heard':
      return ['Heard', event.text];
    case 'reply_delta':
      return ['ReplyDelta', event.text];
    case 'tool_started':
      return ['ToolStarted', event.name];
    case 'tool_finished':
      return ['ToolFinished', event.name, event.status];
    case 'confirmation_requested':
      return ['ConfirmationRequested', event.summary];
    case 'turn_finished':
      return ['TurnFinished', event.outcome, event.reply];
    default:
      return [];
  }
}

function publishClient(
  bus: Bus,
  { assistant, hotkeys, query, projects, settings }: Jarvis,
  { quit, handOver }: Exits,
): Listener {
  const submitted = new Set<string>();
  const submit = (json: string): string => {
    const turn = assistant.ask(parse(TurnRequest, json, '"text"'), 'cli');
    submitted.add(turn);
    return turn;
  };
  const queries = new Waiting();
  const answer = async (json: string): Promise<unknown> => {
    const asked = parse(Query, json, 'a known "type"');
    return asked.type === 'cancel_routine' || asked.type === 'cancel_job'
      ? query(asked)
      : queries.add(() => admitted(asked));
  };
  const admitted = async (asked: Query): Promise<unknown> => {
    if (asked.type !== 'run_routine') return query(asked);
    // A routine edits its folder without asking, so the bus may run one only in a folder that is already attached.
    await settings.load();
    return query({ ...asked, folder: await projects.need(asked.folder) });
  };
  const refuse = (): never => {
    throw new Problem('The tray app does not hand over.');
  };
  const published = publish(bus, OBJECT_PATH, CLIENT_INTERFACE, {
    methods: {
      Submit: { inSignature: 's', outSignature: 's', run: plainly(submit) },
      Cancel: { inSignature: 's', run: plainly(assistant.cancel.bind(assistant)) },
      SendToBackground: {
        inSignature: 's',
        run: plainly(assistant.sendToBackground.bind(assistant)),
      },
      Query: {
        inSignature: 's',
        outSignature: 's',
        run: (json: string) => answer(json).then(JSON.stringify, toBusError),
      },
      Toggle: { run: plainly(assistant.press.bind(assistant, false)) },
      Key: {
        inSignature: 's',
        run: plainly((json: string) => {
          const { name, isDown, at } = parse(KeyChange, json, '"name", "isDown" and "at"');
          if (isDown) hotkeys.press(name, at);
          else hotkeys.release(at);
        }),
      },
      Quit: { run: plainly(quit) },
      HandOver: { run: plainly(handOver ?? refuse) },
    },
    signals: { Event: 's' },
  });
  return (event) => {
    // Whoever waits for a turn also wants to know of the download that it waits for.
    if ('turn' in event ? !submitted.has(event.turn) : submitted.size === 0) return;
    if (event.type === 'turn_finished') submitted.delete(event.turn);
    published.signal('Event', JSON.stringify(event));
  };
}

function parse<T>(schema: z.ZodType<T>, json: string, needed: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw new Problem(`The request must be a JSON object with ${needed}.`, Exit.usage);
  }
}

function plainly<Args extends unknown[], T>(method: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      return method(...args);
    } catch (error) {
      return toBusError(error);
    }
  };
}

/** Any other error would reach the caller as a stack trace. */
function toBusError(error: unknown): never {
  throw new DBusError(
    ERROR_NAMES[error instanceof Problem ? error.exit : Exit.failed],
    explain(error),
  );
}
