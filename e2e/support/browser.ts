import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { scratch } from '../../test/support/home.ts';
import { start } from '../../test/support/processes.ts';

/** Gives what starts Chromium on one page, with no other network. Without `isSeen`, it shows nothing through AT-SPI. */
export function chromiumArguments(address, isSeen) {
  return [
    ...(process.getuid() === 0 ? ['--no-sandbox', '--test-type'] : []),
    ...['background-networking', 'component-update', 'sync', 'gpu', 'quic'].map(
      (what) => `--disable-${what}`,
    ),
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--no-first-run',
    '--password-store=basic',
    '--window-size=700,520',
    ...(isSeen ? ['--force-renderer-accessibility'] : []),
    `--app=${address}`,
  ];
}

/** The page reports its field after each change, and counts the presses of Enter. */
const page = (field) => `<!doctype html><meta charset="utf-8"><title>Message</title>${field}<script>
  const field = document.querySelector('textarea, input');
  let [enters, count] = [0, 0];
  const report = () => fetch('/', { method: 'POST', body: JSON.stringify({ text: field.value, enters, count: ++count, hasFocus: document.hasFocus() }) });
  field.addEventListener('keydown', ({ key }) => key === 'Enter' && enters++);
  for (const type of ['input', 'focus', 'blur']) field.addEventListener(type, report);
  field.focus();
</script>`;

/** Opens a page with one field in Chromium, and waits until that has the focus. */
export async function openBrowserField(
  env,
  { isSeen = true, field = '<textarea rows="12" cols="60"></textarea>' } = {},
) {
  let latest = { count: 0 };
  const server = createServer(async (request, response) => {
    const report = request.method === 'POST' && JSON.parse(await textOf(request));
    if (report && report.count > latest.count) latest = report;
    response.setHeader('content-type', 'text/html').end(report ? '' : page(field));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const browser = start(
    'chromium',
    [
      `--user-data-dir=${scratch()}`,
      `--ozone-platform=${env.WAYLAND_DISPLAY ? 'wayland' : 'x11'}`,
      ...chromiumArguments(`http://127.0.0.1:${server.address().port}/`, isSeen),
    ],
    { env: { ...env, ...(isSeen ? { ACCESSIBILITY_ENABLED: '1' } : { NO_AT_BRIDGE: '1' }) } },
  );
  await expect.poll(() => latest.hasFocus).toBe(true);
  return { read: () => latest.text, enters: () => latest.enters, close: browser.stop };
}
