import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Progress } from '../../../../protocol/events.ts';
import { ask, send, useDaemon, useAction, useMessages, type Outcome } from '../window-api.ts';
import { StatusMessage, Checkbox } from '../parts.tsx';
import { WelcomeModel } from './WelcomeModel.tsx';

const TITLES = ['Welcome to Jarvis', 'Downloads', 'Your microphone', 'Your hotkey', 'Nearly there'];
/** On the meter's scale, this is louder than a room and softer than a voice. */
const HEARD = 0.45;

const OBSTACLES = {
  asking:
    'Your desktop is asking whether Jarvis may have its keys. Answer its dialog, which may be behind this window.',
  declined: "Your desktop hasn't given Jarvis its keys, so they won't work in other windows.",
  taken:
    "Your desktop uses these keys for something else. Choose another hotkey in Jarvis's settings.",
};

interface Steps {
  onBack: () => void;
  onNext: () => void;
}

export function Welcome({ onDone }: { onDone: () => void }): JSX.Element {
  const [at, setAt] = useState(0);
  const steps = {
    onBack: setAt.bind(null, at - 1),
    onNext: at + 1 < TITLES.length ? setAt.bind(null, at + 1) : onDone,
  };
  const Step = [WelcomeModel, Downloads, Microphone, Hotkey, Preferences][at] ?? Preferences;
  useEffect(() => document.querySelector('h1')?.focus(), [at]);
  return (
    <main class="welcome">
      <p class="quiet">
        Step {at + 1} of {TITLES.length}
      </p>
      <h1 tabIndex={-1}>{TITLES[at]}</h1>
      <Step {...steps} />
    </main>
  );
}

function Buttons({
  onBack,
  onNext,
  next = 'Next',
  ready = true,
}: Steps & { next?: string; ready?: boolean }): JSX.Element {
  return (
    <div class="row end">
      <button onClick={onBack}>Back</button>
      <button class={ready ? 'primary' : ''} onClick={onNext}>
        {next}
      </button>
    </div>
  );
}

function Downloads(steps: Steps): JSX.Element {
  const { outcome, busy, act } = useAction();
  const [downloads, setDownloads] = useState<Record<string, Progress>>({});
  const [notice, setNotice] = useState('');
  const fetchAll = act(() => ask('fetchModels', {}).then(() => 'Everything is ready.'));
  useEffect(fetchAll, []);
  useMessages((message) => {
    if (message.type === 'progress')
      setDownloads((known) => ({ ...known, [message.label]: message }));
    if (message.type === 'notice') setNotice(message.text);
  });
  const ready = !busy && outcome?.failed === false;
  return (
    <>
      <p>Jarvis fetches the models that it needs, once. They go on downloading if you move on.</p>
      {Object.values(downloads).map(({ label, done, total }) => (
        <label class="download">
          {label}, {Math.round(done / 1e6)} of {Math.round(total / 1e6)} MB
          <progress value={done} max={total} />
        </label>
      ))}
      <StatusMessage
        outcome={busy ? { text: notice || 'Getting ready…', failed: false } : outcome}
      />
      {!busy && outcome?.failed && (
        <div class="row">
          <button onClick={fetchAll}>Try again</button>
          <span class="quiet grow">To correct a key or an address, go back.</span>
        </div>
      )}
      <Buttons {...steps} ready={ready} next={ready ? 'Next' : 'Skip'} />
    </>
  );
}

function Microphone(steps: Steps): JSX.Element {
  const [level, setLevel] = useState(0);
  const [outcome, setOutcome] = useState<Outcome>();
  const test = (on: boolean): void =>
    void ask('testMicrophone', { on }).catch((error: unknown) => {
      setOutcome({ text: (error as Error).message, failed: true });
    });
  useEffect(() => {
    test(true);
    return test.bind(null, false);
  }, []);
  useMessages((message) => {
    if (message.type === 'notice')
      setOutcome({ text: message.text, failed: message.level === 'problem' });
    if (message.type !== 'level') return;
    setLevel(message.level);
    if (message.level > HEARD) setOutcome({ text: 'I can hear you.', failed: false });
  });
  return (
    <>
      <p>
        Say something. The bar should move with your voice. If it doesn't, choose another input in
        your sound settings.
      </p>
      <meter aria-label="Microphone level" value={level} />
      <StatusMessage outcome={outcome} />
      <Buttons {...steps} />
    </>
  );
}

function Hotkey(steps: Steps): JSX.Element {
  const { data, outcome, act } = useDaemon('hotkey', {});
  const [works, setWorks] = useState(false);
  useMessages(({ type }) => {
    if (type !== 'attending') return;
    setWorks(!data?.obstacle);
    send({ type: 'stop' });
  });
  // Without the desktop's consent the keys still work in this window, which proves nothing.
  if (data?.obstacle)
    return (
      <>
        <p>
          <kbd>{data.keys}</kbd> is how you call Jarvis, from any window.
        </p>
        <StatusMessage
          outcome={{ text: OBSTACLES[data.obstacle], failed: data.obstacle !== 'asking' }}
        />
        {data.obstacle === 'declined' && (
          <div class="row">
            <button onClick={act(() => ask('askForKeys', {}))}>Ask again</button>
          </div>
        )}
        <Buttons {...steps} ready={false} next="Skip" />
      </>
    );
  return (
    <>
      <p>
        Press <kbd>{data?.keys}</kbd> now. That is how you call Jarvis, from any window.
      </p>
      <StatusMessage outcome={works ? { text: 'That works.', failed: false } : outcome} />
      {data?.needsGnomeShortcut && (
        <div class="row">
          <button onClick={act(() => ask('bindGnomeKeys', {}).then(() => 'Added. Try the keys.'))}>
            Add to GNOME's shortcuts
          </button>
          <span class="quiet grow">
            On Wayland, the keys may work in other windows only after this.
          </span>
        </div>
      )}
      {data?.lines.map(({ desktop, text }) => (
        <details>
          <summary>Lines for {desktop}</summary>
          <pre class="card">{text}</pre>
        </details>
      ))}
      <Buttons {...steps} />
    </>
  );
}

function Preferences({ onBack, onNext }: Steps): JSX.Element {
  const { data, outcome, act } = useDaemon('settings', {});
  return (
    <>
      <Checkbox
        label="Listen for “Jarvis”"
        on={data?.values.wake_word === true}
        onChange={act((value: boolean) => ask('setSetting', { path: ['wake_word'], value }))}
      />
      <p class="quiet">
        The microphone then stays open. The name is found on this computer, and other talk goes no
        further.
      </p>
      <Checkbox
        label="Start at login"
        on={data?.autostart ?? false}
        onChange={act((on: boolean) => ask('setAutostart', { on }))}
      />
      <StatusMessage outcome={outcome} />
      <Buttons
        onBack={onBack}
        onNext={act(() => ask('finishWelcome', {}).then(onNext))}
        next="Start talking"
      />
    </>
  );
}
