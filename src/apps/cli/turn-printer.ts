import { revealLine } from '../../lib/text/reveal.ts';
import type { TurnEvent } from '../../protocol/events.ts';
import { formatClock, lastLines } from '../../protocol/progress-text.ts';
import { tell, write } from './output.ts';
import { eraseStatusLine, showStatusLine } from './status-line.ts';

const TICK_MS = 1000;

/** Shows a turn to a person: the reply on stdout as it streams, and all else on stderr. */
export class TurnPrinter {
  readonly #summaries = new Map<string, string>();
  readonly #progress = new CommandProgress();
  #midLine = false;

  readonly show = (event: TurnEvent): void => {
    this.#progress.show(event);
    if (event.type === 'reply_delta') {
      write(this.#midLine ? event.text : event.text.replace(/^\n\n/, ''));
      this.#midLine = !event.text.endsWith('\n');
    } else if (event.type !== 'sentence' && this.#midLine) {
      write('\n');
      this.#midLine = false;
    }
    if (event.type === 'tool_started') this.#summaries.set(event.call, event.summary);
    if (event.type === 'tool_finished' && !event.asks) {
      tell(`[${event.status}] ${revealLine(this.#summaries.get(event.call) ?? '')}`);
      // For a command that failed, this is its exit code and its last lines.
      if (event.status === 'error' && event.card?.kind === 'text')
        tell(event.card.text.replace(/^/gm, '    '));
    }
    if (event.type === 'problem') tell(`jarvis: ${event.message}`);
    if (event.type === 'turn_finished' && event.outcome === 'cancelled') tell('Stopped.');
  };

  [Symbol.dispose](): void {
    this.#progress.stop();
  }
}

/** Draws a command's elapsed time and latest line each second, so a quick command shows nothing. */
class CommandProgress {
  #latest: Extract<TurnEvent, { type: 'tool_progress' }> | undefined;
  #ticker: NodeJS.Timeout | undefined;

  show(event: TurnEvent): void {
    if (event.type === 'tool_progress') {
      this.#latest = event;
      this.#ticker ??= setInterval(this.#draw.bind(this), TICK_MS);
    }
    const callEnded = event.type === 'tool_finished' && event.call === this.#latest?.call;
    // A command that moves to the background gets no `tool_finished`, and the reply follows at once.
    if (callEnded || event.type === 'reply_delta' || event.type === 'turn_finished') this.stop();
  }

  stop(): void {
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    eraseStatusLine();
  }

  #draw(): void {
    if (!this.#latest) return;
    const { startedAt, output } = this.#latest;
    const elapsed = formatClock((Date.now() - startedAt) / 1000);
    showStatusLine(`[running ${elapsed}] ${lastLines(output, 1).join('')}`);
  }
}
