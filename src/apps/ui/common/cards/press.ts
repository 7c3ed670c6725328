import type { Card } from '../../../../protocol/cards.ts';
import type { ToolRole } from '../../../../protocol/roles.ts';
import type { UserCommand } from '../../../../protocol/shell-channel.ts';

export interface CardProps<Kind extends Card['kind'] = Card['kind']> {
  card: Extract<Card, { kind: Kind }>;
  send: (message: UserCommand) => void;
}

/** A button makes one call, which passes the gate like any other. The conversation records `text` as the request. */
export function press(text: string, role: ToolRole, input: Record<string, unknown>): UserCommand {
  return { type: 'ask', text, button: { role, input } };
}
