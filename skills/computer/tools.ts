import { z } from 'zod';
import {
  callsOf,
  CONSEQUENCES,
  defineTool,
  innerCall,
  type Message,
  type Skill,
  type SkillTool,
  type Step,
} from '../../src/skills/api.ts';
import { privateDesktopTools } from './private.ts';

const COMMON = {
  permission: 'computer_use',
  // A step waits for as long as the user has the mouse. The grant's own time bounds that.
  timeoutMs: 3_600_000,
  needs: 'the tray app',
  wayland: 'GNOME, KDE, sway and Hyprland',
} as const;
const MAX_TASK = 200;
/** Each of these tools reports on the screen when it has run. */
const STEP_NAME = /^computer_(?!look$|private_)/;

const element = z.int().positive().optional();
const coordinate = z.number().nonnegative().optional();
const Target = z.object({ element, x: coordinate, y: coordinate });
const consequence = z
  .enum(CONSEQUENCES)
  .optional()
  .describe(
    'Always give it: what this very step does. Filling a field or opening a menu is "none"',
  );
const Task = z.string().trim().min(1).max(MAX_TASK).optional();

const computerSkill: Skill = (context) => {
  const { computer } = context;
  const step = <Input extends z.ZodObject>(
    name: string,
    description: string,
    input: Input,
    toStep: (input: z.output<Input>) => Step,
  ): SkillTool =>
    defineTool({
      ...COMMON,
      name: `computer_${name}`,
      silent: true,
      description,
      input,
      prepare(given, history, turn) {
        if (followsFailure(history)) throw new Error('Not run, since the step before it failed.');
        return computer.plan(toStep(given), turn, placeInBatch(history));
      },
    });
  const click = (kind: 'click' | 'double_click' | 'right_click', description: string): SkillTool =>
    step(kind, description, Target.extend({ consequence }), ({ consequence, ...target }) => ({
      kind,
      target,
      consequence,
    }));
  return [
    defineTool({
      ...COMMON,
      name: 'computer_observe',
      silent: true,
      description:
        "List the focused window's elements. The first call asks the user for a grant to use the screen, which ends with your answer. Each computer_ step then returns what changed. Declare each step's consequence, so that the user is asked before anything is deleted, sent, paid or overwritten. Prefer any other tool that can do the job.",
      input: z.object({
        task: Task.describe('For the grant: what you will do'),
        application: z
          .string()
          .trim()
          .min(1)
          .max(80)
          .optional()
          .describe('For the grant: the only one you need'),
        steps: z.int().min(1).max(200).optional(),
        minutes: z.number().min(0.05).max(30).optional(),
        screenshot: z.boolean().optional().describe('Only when the elements are not enough'),
      }),
      prepare: (input, history, turn) =>
        computer.isGrantedTo(turn)
          ? computer.plan(
              { kind: 'observe', screenshot: input.screenshot ?? false },
              turn,
              placeInBatch(history),
            )
          : computer.askToAct({ ...input, task: input.task ?? requestIn(history) }),
    }),
    defineTool({
      ...COMMON,
      name: 'computer_look',
      silent: true,
      description: 'Take one screenshot, to answer a question about what is on the screen.',
      wayland: 'Yes',
      input: z.object({ task: Task }),
      prepare: ({ task }, history, turn) => computer.askToLook(task ?? requestIn(history), turn),
    }),
    click('click', 'Click an element by its number, or x and y in the last screenshot.'),
    click('double_click', 'Double-click an element or a point.'),
    click('right_click', 'Right-click an element or a point.'),
    step(
      'type',
      'Type text at the focus, or into an element.',
      z.object({ text: z.string().min(1).max(5000), element, consequence }),
      (input) => ({ kind: 'type', ...input }),
    ),
    step(
      'key',
      'Press a key or a shortcut, such as "Enter" or "ctrl+s".',
      z.object({ keys: z.string().max(40), consequence }),
      (input) => ({ kind: 'key', ...input }),
    ),
    step(
      'scroll',
      'Scroll the window, an element or a point.',
      Target.extend({
        direction: z.enum(['up', 'down', 'left', 'right']),
        amount: z.int().min(1).max(30).default(5),
      }),
      ({ direction, amount, ...target }) => ({ kind: 'scroll', direction, amount, target }),
    ),
    step(
      'drag',
      'Drag from an element or a point to another.',
      z.object({ from: Target, to: Target, consequence }),
      (input) => ({ kind: 'drag', ...input }),
    ),
    step(
      'focus',
      'Focus a window, by words from its title or application.',
      z.object({ window: z.string().trim().min(1) }),
      ({ window }) => ({ kind: 'focus', window }),
    ),
    step(
      'wait',
      'Wait for the screen to change.',
      z.object({ seconds: z.number().min(0).max(10).default(1) }),
      ({ seconds }) => ({ kind: 'wait', seconds }),
    ),
    ...privateDesktopTools(context),
  ];
};

function requestIn(history: readonly Message[]): string {
  const parts = history.flatMap((message) => (message.role === 'user' ? message.content : []));
  const request = parts.findLast(({ type }) => type === 'text')?.text ?? 'your request';
  return request.slice(0, MAX_TASK).toWellFormed();
}

/** Looks only within one batch. Calls that haven't run yet have placeholders for results, which count as cancelled. */
function followsFailure(history: readonly Message[]): boolean {
  const batch = history.slice(history.findLastIndex(({ role }) => role !== 'tool') + 1);
  return batch.some(
    (message) =>
      message.role === 'tool' && (message.status === 'error' || message.status === 'denied'),
  );
}

/** The step that is about to run is the first one with a placeholder for its result. */
function placeInBatch(history: readonly Message[]): { isLastOfBatch: boolean } {
  const start = history.findLastIndex(({ role }) => role !== 'tool');
  const [request, ...results] = history.slice(start);
  const calls = request?.role === 'assistant' ? callsOf(request.content) : [];
  const hasRun = (id: string): boolean =>
    results.some((one) => one.role === 'tool' && one.callId === id && one.status !== 'cancelled');
  const waiting = calls.filter((call) => STEP_NAME.test(innerCall(call).name) && !hasRun(call.id));
  return { isLastOfBatch: waiting.length <= 1 };
}

export default computerSkill;
