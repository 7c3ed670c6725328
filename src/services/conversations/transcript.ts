import { sayCall } from '../../protocol/call-wording.ts';
import { isQuietTurn } from '../../protocol/quiet-turns.ts';
import type { ThreadPart, ThreadTurn } from '../../protocol/window/conversations.ts';

/** Writes a conversation as Markdown, to be copied or saved. */
export function transcriptOf(title: string, turns: readonly ThreadTurn[], name: string): string {
  const blocks = turns
    .filter((turn) => !isQuietTurn(turn))
    .flatMap(({ at, request, files, parts, problem }) => {
      const time = new Date(at).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
      const answer = [...parts.map(textOf), ...(problem === undefined ? [] : [problem])];
      return [
        ...(request === '' ? [] : [`**You**, ${time}`, request]),
        ...(files.length === 0 ? [] : [`Attached: ${files.join(', ')}`]),
        ...(answer.length === 0 ? [] : [`**${name}**`, ...answer]),
      ];
    });
  return `${[`# ${title}`, ...blocks].join('\n\n')}\n`;
}

function textOf(part: ThreadPart): string {
  if (part.kind === 'text') return part.text.trim();
  const { sentence, verdict } = sayCall(part);
  return `> ${sentence.replace(/\s+/g, ' ')} (${verdict.toLowerCase()})`;
}
