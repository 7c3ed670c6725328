import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ChecksStep } from './ChecksStep.tsx';
import { DownloadsGroup, useFirstDownloads } from './DownloadsGroup.tsx';
import { LastStep } from './LastStep.tsx';
import { ModelStep } from './ModelStep.tsx';
import { ProgressContext } from './Step.tsx';
import { TalkStep } from './TalkStep.tsx';

/** Leads a new user from choosing a model to their first requests. No step waits for a download. */
export function Welcome({ onDone }: { onDone: () => void }): JSX.Element {
  const [at, setAt] = useState(0);
  const [tried, setTried] = useState<string[]>([]);
  const first = useFirstDownloads();
  const onTried = (tool: string): void => {
    setTried((tools) => [...tools, tool]);
  };
  const steps = [
    <ModelStep onChosen={first.fetch} />,
    <ChecksStep />,
    <TalkStep tried={tried} onTried={onTried} />,
    <LastStep />,
  ];
  const progress = {
    at,
    count: steps.length,
    back: setAt.bind(null, at - 1),
    next: at + 1 < steps.length ? setAt.bind(null, at + 1) : onDone,
    downloads: at > 0 && <DownloadsGroup first={first} />,
  };
  return <ProgressContext value={progress}>{steps[at]}</ProgressContext>;
}
