import { Activity, Mic, Speaker } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Row } from '../../widgets/Row.tsx';
import { send, useMessages } from '../../window-api.ts';
import { SettingPicker, useSettings } from '../setting-rows.tsx';
import { LevelMeter } from './LevelMeter.tsx';

const LOOKS = {
  microphone: { icon: Mic, title: 'Microphone', keywords: 'input device headset' },
  speaker: { icon: Speaker, title: 'Speaker', keywords: 'output device headphones' },
};

/** Picks the microphone or the speaker from the devices that are plugged in. */
export function DeviceRow({ kind }: { kind: keyof typeof LOOKS }): JSX.Element {
  const [found, setFound] = useState<string[]>();
  const chosen = String(useSettings().view.values[kind] ?? '');
  useEffect(() => {
    send({ type: 'find_devices' });
  }, []);
  useMessages((message) => {
    if (message.type === 'found_devices') setFound(message[kind]);
  });
  const isMissing = chosen !== '' && found?.includes(chosen) === false;
  const trouble =
    found?.length === 0
      ? `No ${kind} is plugged in.`
      : "It isn't plugged in, so the default one is used for now.";
  return (
    <SettingPicker
      {...LOOKS[kind]}
      path={kind}
      description={(isMissing || found?.length === 0) && trouble}
      options={[
        { value: '', label: "The desktop's default" },
        ...(found ?? []).map((name) => ({ value: name, label: name })),
      ]}
    />
  );
}

/** The microphone opens only when the user asks, so that looking at the settings never records them. */
export function MicrophoneTest(): JSX.Element {
  const [isOn, setOn] = useState(false);
  const device = useSettings().view.values.microphone?.toString();
  return (
    <Row
      icon={Activity}
      title="Test the microphone"
      description={isOn && 'Say something. The bar should move with your voice.'}
      keywords="level meter"
      below={isOn && <LevelMeter device={device} />}
    >
      <button onClick={setOn.bind(null, !isOn)}>{isOn ? 'Stop the test' : 'Start the test'}</button>
    </Row>
  );
}
