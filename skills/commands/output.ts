import { commandResult, type Finished, type Output } from '../../src/skills/api.ts';

const SUMMARY_LENGTH = 80;

export function shorten(command: string): string {
  const start = command.replace(/\n.*/s, '').slice(0, SUMMARY_LENGTH).toWellFormed();
  return start === command ? command : `${start}…`;
}

export function outputOf(command: string, finished: Finished): Output {
  return commandResult(finished, { title: shorten(command), silence: 'It printed nothing.' });
}
