import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Message } from '../../widgets/Message.tsx';
import { ask, failureOf, useMessages, type Outcome } from '../../window-api.ts';

/** On the meter's scale, this is louder than a room and softer than a voice. */
const HEARD = 0.45;

interface Props {
  /** What was heard through another device is forgotten when this changes. */
  device?: string;
  onHeard?: () => void;
}

/** Keeps the microphone open for as long as it is drawn, and shows how loud the sound is. */
export function LevelMeter({ device, onHeard }: Props): JSX.Element {
  const [level, setLevel] = useState(0);
  const [outcome, setOutcome] = useState<Outcome>();
  const test = (on: boolean): void =>
    void ask('testMicrophone', { on }).catch((error: unknown) => {
      setOutcome(failureOf(error));
    });
  useEffect(() => {
    test(true);
    return test.bind(null, false);
  }, []);
  useEffect(setOutcome.bind(null, undefined), [device]);
  useMessages((message) => {
    if (message.type === 'restarted') test(true);
    if (message.type === 'notice' && /microphone|muted/i.test(message.text))
      setOutcome({ text: message.text, failed: true });
    if (message.type !== 'level') return;
    setLevel(message.level);
    if (message.level <= HEARD || outcome?.failed === false) return;
    setOutcome({ text: 'I can hear you.', failed: false });
    onHeard?.();
  });
  return (
    <div class="level-meter">
      <meter aria-label="Microphone level" value={level} />
      <Message outcome={outcome} />
    </div>
  );
}
