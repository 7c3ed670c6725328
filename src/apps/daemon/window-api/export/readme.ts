import { HIDDEN_KEY } from '../../../../lib/secrets/keys.ts';
import { HIDDEN_IN_YAML, type Outcome } from './files.ts';

/** Tells the user what the export lacks. The keys of `outcomes` are paths in the export. */
export function readmeOf(outcomes: Map<string, Outcome>, maskedTables: string[]): string {
  const masked = [...outcomes].flatMap(([name, outcome]) =>
    outcome === 'masked' ? `\`${name}\`` : [],
  );
  if (maskedTables.length > 0) masked.push(`\`assistant.sqlite3\`, in: ${maskedTables.join(', ')}`);
  if (maskedTables.includes('messages')) masked.push('`conversations/`, as in the database');
  const leftOut = [...outcomes].flatMap(([name, outcome]) =>
    typeof outcome === 'object' ? `\`${name}\`: ${outcome.leftOut}` : [],
  );
  const list = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n');
  return `# Jarvis export

This is a copy of your data without your keys, passwords and secret addresses. Where one stood, you will find
\`${HIDDEN_KEY}\`, or \`${HIDDEN_IN_YAML}\` in YAML. Enter it again if you restore that file, and don't copy a masked file over
the original. A change whose undo copy was masked or left out can't be undone from here.

A key inside an archive, a compressed document or a picture can't be found, nor can a password in a sentence that
doesn't name it as one. The rest is as private as it was, so look before you share it.

## Masked

${list(masked) || 'Nothing.'}

## Left out

${list(['The keys that Jarvis keeps, screenshots, the logs, the models and the search index', ...leftOut])}
`;
}
