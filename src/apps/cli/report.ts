import type { CallStatus, Outcome, TurnEvent } from '../../protocol/events.ts';

/** `jarvis ask --json` prints this. Times are in milliseconds from the start of the request. */
export interface Report {
  turn: string;
  heard: string;
  route: 'instant' | 'model' | 'none';
  outcome: Outcome;
  reply: string;
  spoken: string[];
  tools: { name: string; input: unknown; status: CallStatus }[];
  timings: { transcribedMs: number; firstTokenMs: number; firstAudioMs: number; totalMs: number };
  model?: string;
  usage: { input: number; cached: number; output: number };
  error?: string;
  /** If the turn was sent to the background, the job with this id carries on its work. */
  job?: string;
}

/** Builds a report from a turn's events. */
export class Reporter {
  readonly report: Report = {
    turn: '',
    heard: '',
    route: 'none',
    outcome: 'done',
    reply: '',
    spoken: [],
    tools: [],
    timings: { transcribedMs: 0, firstTokenMs: 0, firstAudioMs: 0, totalMs: 0 },
    usage: { input: 0, cached: 0, output: 0 },
  };
  exitCode = 0;
  readonly #start = performance.now();
  readonly #calls = new Map<string, Report['tools'][number]>();

  mark(timing: keyof Report['timings'], at = performance.now()): void {
    this.report.timings[timing] ||= Math.ceil(at - this.#start);
  }

  add(event: TurnEvent): void {
    const { report } = this;
    switch (event.type) {
      case 'turn_started':
        Object.assign(report, { turn: event.turn, route: event.route });
        break;
      case 'heard':
        report.heard = event.text;
        break;
      case 'model':
        report.model = event.name;
        break;
      case 'usage':
        for (const kind of ['input', 'cached', 'output'] as const)
          report.usage[kind] += event[kind];
        break;
      case 'reply_delta':
        this.mark('firstTokenMs');
        break;
      case 'sentence':
        report.spoken.push(event.text);
        break;
      case 'tool_started': {
        const call = { name: event.name, input: event.input, status: 'error' as const };
        this.#calls.set(event.call, call);
        report.tools.push(call);
        break;
      }
      case 'tool_finished':
        Object.assign(this.#calls.get(event.call) ?? {}, { status: event.status });
        break;
      case 'problem':
        report.error = event.message;
        this.exitCode = event.exit;
        break;
      case 'turn_finished':
        Object.assign(report, { outcome: event.outcome, reply: event.reply });
        if (event.job !== undefined) report.job = event.job;
        if (event.outcome !== 'done') this.exitCode ||= 1;
        break;
      case 'tool_progress':
      case 'confirmation_requested':
    }
  }
}
