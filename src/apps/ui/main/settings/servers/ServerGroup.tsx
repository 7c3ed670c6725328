import { Globe, KeyRound, SquareTerminal, Wrench } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ServerView } from '../../../../../protocol/window/servers.ts';
import { Switch } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { Row } from '../../widgets/Row.tsx';
import { ask, useAction } from '../../window-api.ts';
import { Expander, ItemButtons } from '../forms/parts.tsx';
import { textOfTest } from '../forms/TestRow.tsx';
import { ServerTools } from './ServerTools.tsx';

const STATES: Record<ServerView['state'], [words: string, look: string]> = {
  off: ['Off', 'badge'],
  broken: ['Not working', 'badge bad'],
  running: ['In use', 'badge good'],
  waiting: ['Starts when needed', 'badge'],
};

interface Props {
  server: ServerView;
  onChanged: () => Promise<void>;
  onEdit: () => void;
  onRemove: () => void;
}

export function ServerGroup({ server, onChanged, onEdit, onRemove }: Props): JSX.Element {
  const { name, state, problem, form, signedIn } = server;
  const [showsTools, setShowsTools] = useState(false);
  const isSearching = useIsSearching();
  const switching = useAction();
  const [chosen, setChosen] = useState(false);
  const switchTo = switching.act((on: boolean) => {
    setChosen(on);
    return ask('switchServer', { name, on }).then(onChanged);
  });
  const testing = useAction();
  const [words, look] = STATES[state];
  const isUsable = state === 'running' || state === 'waiting';
  return (
    <Group>
      <Row
        icon={form?.kind === 'address' ? Globe : SquareTerminal}
        title={name}
        description={form && <code>{form.command || form.url}</code>}
        outcome={switching.outcome ?? (problem ? { text: problem, failed: true } : undefined)}
      >
        <span class={look}>{words}</span>
        <ItemButtons name={name} onEdit={form && onEdit} onRemove={onRemove} />
        <Switch
          label={`Use ${name}`}
          on={switching.busy ? chosen : state !== 'off'}
          onChange={switchTo}
        />
      </Row>
      {isUsable && signedIn !== null && (
        <SignInRow name={name} signedIn={signedIn} onChanged={onChanged} />
      )}
      {isUsable && !isSearching && (
        <Row
          icon={Wrench}
          title="Tools"
          description="Each asks first, until you allow it."
          outcome={testing.busy ? undefined : testing.outcome}
        >
          {form && (
            <button
              aria-label={testing.busy ? undefined : `Test ${name}`}
              aria-disabled={testing.busy}
              onClick={
                testing.busy
                  ? undefined
                  : testing.act(() => ask('testServer', form).then(textOfTest))
              }
            >
              {testing.busy ? 'Testing…' : 'Test'}
            </button>
          )}
          <Expander
            text="Permissions"
            label={`Permissions of ${name}`}
            isOpen={showsTools}
            onChange={setShowsTools}
          />
        </Row>
      )}
      {isUsable && showsTools && (
        <ServerTools key={JSON.stringify([signedIn, form])} server={name} />
      )}
    </Group>
  );
}

interface SignInProps {
  name: string;
  signedIn: boolean;
  onChanged: () => Promise<void>;
}

function SignInRow({ name, signedIn, onChanged }: SignInProps): JSX.Element {
  const { outcome, act } = useAction(() => void onChanged());
  const [isWaiting, setWaiting] = useState(false);
  const signIn = act(() => {
    setWaiting(true);
    return ask('signIn', { name }).finally(setWaiting.bind(null, false));
  });
  const signOut = act((button: HTMLElement) => {
    button.parentElement?.querySelector('button')?.focus();
    return ask('signOut', { name });
  });
  const cancel = (): void => void ask('cancelSignIn', { name }).catch(() => undefined);
  const label = signedIn ? 'Sign in again' : 'Sign in';
  const state = signedIn ? 'You are signed in.' : 'Sign in if this server needs an account.';
  return (
    <Row
      icon={KeyRound}
      title="Account"
      keywords={`${name} sign in out`}
      description={isWaiting ? 'Waiting for your browser…' : state}
      outcome={isWaiting ? undefined : outcome}
    >
      {/* One button changes its job, so that it keeps the focus. */}
      <button
        aria-label={`${isWaiting ? 'Cancel signing in' : label} to ${name}`}
        onClick={isWaiting ? cancel : signIn}
      >
        {isWaiting ? 'Cancel' : label}
      </button>
      {signedIn && !isWaiting && (
        <button
          aria-label={`Sign out of ${name}`}
          onClick={({ currentTarget }) => {
            signOut(currentTarget);
          }}
        >
          Sign out
        </button>
      )}
    </Row>
  );
}
