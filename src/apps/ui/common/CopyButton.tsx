import { Check, Copy } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { sendCommand } from './bridge.ts';
import { IconButton } from './Icon.tsx';

const CONFIRMS_MS = 1500;

/** The daemon does the copying, since a HUD that never has the focus can't use the clipboard. */
export function CopyButton({ text, label }: { text: string; label: string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return undefined;
    return clearTimeout.bind(null, setTimeout(setCopied.bind(null, false), CONFIRMS_MS));
  }, [copied]);
  return (
    <IconButton
      class="plain small"
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : label}
      onPress={() => {
        sendCommand({ type: 'copy_text', text });
        setCopied(true);
      }}
    />
  );
}
