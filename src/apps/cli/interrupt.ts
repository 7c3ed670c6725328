/** Fires at Ctrl+C or SIGTERM. A second one ends the process as usual. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => {
      interrupted.abort(new Error('Stopped.'));
    });
  }
  return interrupted.signal;
}
