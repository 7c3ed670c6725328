import { changesThings, type GateRequest } from 'agent-harness';
import { HIDDEN_KEY } from '../../lib/secrets/keys.ts';
import { ALLOW, deny, type Decision } from '../decision.ts';
import { effectOf, type Call } from '../facts.ts';

/** The model sees a placeholder wherever a key stood, and may copy it into a call. */
export function holdsHiddenKey({ call }: GateRequest): boolean {
  return JSON.stringify(call.input ?? '').includes(HIDDEN_KEY);
}

/** The file tools check this for themselves. Nobody can tell where a command or another tool would put the text. */
export function judgeHiddenKeys({ request }: Call): Decision {
  const mayStore = changesThings(request.permission) && !effectOf(request, 'write');
  if (!mayStore || !holdsHiddenKey(request)) return ALLOW;
  return deny(
    `${HIDDEN_KEY} stands for a real key, which this could write over. Leave that part alone.`,
    "I didn't do it, because it could write over a key.",
  );
}
