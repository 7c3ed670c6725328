// Words each finding for the Troubleshooting page.
import type { FindingRow } from '../../protocol/window/doctor.ts';
import { findingOf, type CheckedResult } from './results.ts';

const SUBJECTS: Record<string, [title: string, page?: FindingRow['page']]> = {
  settings: ['Settings', 'advanced'],
  audio: ['Sound devices', 'voice'],
  microphone: ['Microphone', 'voice'],
  models: ['Downloaded models', 'models'],
  provider: ['Language model', 'models'],
  'tool-call': ['Use of tools by the model', 'models'],
  recogniser: ['Speech recognition server', 'advanced'],
  voice: ['Voice server', 'advanced'],
  embeddings: ['Memory search server', 'advanced'],
  bus: ['Connection to the desktop'],
  hotkeys: ['Hotkeys', 'hotkeys'],
  launcher: ['Application menu'],
  tray: ['Tray icon'],
  portals: ['Typing and screen access'],
  lock: ['Screen lock'],
  ocr: ['Text in scans and pictures'],
  sandbox: ['Protection for commands'],
  electron: ['Protection for windows'],
  search: ['Web search', 'skills'],
  github: ['GitHub search', 'skills'],
  imap: ['Reading mail', 'mail'],
  smtp: ['Sending mail', 'mail'],
  caldav: ['Calendar account', 'calendars'],
  calendar: ['Calendar subscription', 'calendars'],
  music: ['Music', 'skills'],
  mcp: ['MCP server', 'servers'],
  extensions: ['MCP servers and your own tools', 'servers'],
};

/** A fix ends in what is to be pasted, either after "run: " or on lines of its own. */
const ENDS_IN_COMMAND = /^(.*?)(?:\brun: |:\n)(.+)$/s;

/** A search service's refusal may already say what to do, as in "Try later". */
const GIVES_ADVICE = /\. (Try|Add|Check) /;

export function rowOf(result: CheckedResult): FindingRow {
  const { check, status, mend, repair, untried } = result;
  const [title, page] = SUBJECTS[check] ?? [check];
  const row = { finding: findingOf(result), title, waitsForButton: untried === 'needs consent' };
  if (status === 'ok' || row.waitsForButton) return row;
  if (untried === 'forbidden') return { ...row, isRuledOut: true, page: 'privacy' };
  if (untried === 'invalid settings') return { ...row, advice: mend, page: 'advanced' };
  if (repair) return { ...row, repair, page };
  if (check === 'search' && GIVES_ADVICE.test(result.detail)) return { ...row, page };
  const [, lead, command] = ENDS_IN_COMMAND.exec(mend ?? '') ?? [];
  if (lead === undefined) return { ...row, advice: mend, page };
  const advice = lead.endsWith(' ') ? `${lead}run this in a terminal:` : `${lead}:`;
  return { ...row, advice, command };
}
