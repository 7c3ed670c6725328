import { useEffect, useState } from 'preact/hooks';
import type { DownloadView } from '../../../../../protocol/window/models.ts';
import { ask, failureOf, useDaemon, useMessages, type Outcome } from '../../window-api.ts';

/** No message tells when a download that Jarvis started by itself is over, so the list is read again this often. */
const POLL_MS = 1000;

export interface Downloads {
  all: DownloadView[];
  /** Says why the last download or removal of each model failed, by its id. */
  failures: Record<string, Outcome | undefined>;
  /** Gives true once the model is installed, and false if it was cancelled or has failed. */
  start: (id: string) => Promise<boolean>;
  cancel: (id: string) => Promise<void>;
  remove: (id: string) => Promise<void>;
  /** Follows another request that may download this model. It gives undefined if that fails. */
  attempt: <T>(id: string, request: Promise<T>) => Promise<T | undefined>;
}

/** Follows the models that can be downloaded, whoever has started a download. */
export function useDownloads(): Downloads {
  const { data = [], reload } = useDaemon('downloads', {});
  const [failures, setFailures] = useState<Downloads['failures']>({});
  const [arrived, setArrived] = useState<Record<string, number>>({});
  const isBusy = data.some(({ state }) => state === 'downloading');
  useMessages((message) => {
    if (message.type !== 'progress') return;
    setArrived((known) => ({ ...known, [message.label]: message.done }));
    if (!isBusy) void reload();
  });
  useEffect(() => {
    if (isBusy)
      return clearInterval.bind(
        null,
        setInterval(() => void reload(), POLL_MS),
      );
    setArrived({});
    return undefined;
  }, [isBusy]);

  const attempt = async <T>(id: string, request: Promise<T>): Promise<T | undefined> => {
    setFailures((known) => ({ ...known, [id]: undefined }));
    void reload();
    const result = await request.catch((error: unknown) => {
      setFailures((known) => ({ ...known, [id]: failureOf(error) }));
      return undefined;
    });
    await reload();
    return result;
  };
  return {
    all: data.map((one) => ({ ...one, done: Math.max(one.done, arrived[one.title] ?? 0) })),
    failures,
    start: async (id) => (await attempt(id, ask('download', { id }))) ?? false,
    cancel: (id) => attempt(id, ask('cancelDownload', { id })),
    remove: (id) => attempt(id, ask('removeDownload', { id })),
    attempt,
  };
}

/** Gives "64 MB" or "2.5 GB". */
export function sizeText(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
