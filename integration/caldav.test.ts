import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { CALDAV_PASSWORD, calendar, event, startRadicale } from '../test/support/calendars.ts';
import { CONFIG, scratch, WORKSPACE } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { serve } from '../test/support/loopback.ts';
import { run } from '../test/support/processes.ts';

const DAY = '5 March 2040';
const DENTIST = calendar(
  event('SUMMARY:Dentist & co|DTSTART:20400305T140000Z|DTEND:20400305T150000Z|X-ODD:kept'),
);

const startWith = (url, password = CALDAV_PASSWORD) =>
  startJarvis({
    env: { TZ: 'Europe/Berlin', CALDAV_PASSWORD: password },
    files: { [CONFIG]: `caldav: {url: "${url}", user: sam}` },
  });

/** Passes requests on to the server, after `before` has seen each. It answers in the server's place by returning true. */
const inFrontOf = (server, before) =>
  serve(async (request, response) => {
    const { method } = response.req;
    if (await before({ ...request, method }, response)) return;
    const headers = Object.entries(request.headers).filter(([name]) =>
      /^(authorization|depth|content-type|if-.*)$/.test(name),
    );
    const body = request.body.length > 0 ? request.body : undefined;
    const answer = await fetch(server.url + request.url, {
      method,
      headers,
      body,
      redirect: 'manual',
    });
    const etag = answer.headers.get('etag');
    response.writeHead(answer.status, etag ? { etag } : {}).end(await answer.text());
  });

test('events are added, moved and deleted on a server, and each step is undone after a restart', async () => {
  const server = await startRadicale();
  await server.send('PUT', 'work/dentist.ics', DENTIST);
  const before = await server.send('GET', 'work/dentist.ics');
  const { direct, restart } = await startWith(server.url);

  expect(
    await direct('add_event', { title: 'Yoga', when: `every Monday at 3:30 pm starting ${DAY}` }),
  ).toMatch(
    /^Added "Yoga" to the calendar Home, every Monday, .* It clashes with Dentist & co from 3:00 PM to 4:00 PM on Monday 5 March/,
  );
  await direct('change_event', { event: 'yoga', on: '2 April 2040', when: '6 pm' });
  expect(await direct('read_calendar', { from: '2040-03-26', days: 8 })).toMatch(
    /26 March 2040 at 3:30 PM and .* 2 April 2040 at 6:00 PM\.$/,
  );
  await direct('change_event', { event: 'dentist', on: DAY, when: '9 am' });
  expect(await server.send('GET', 'work/dentist.ics')).toMatch(
    /DTSTART:20400305T080000Z.*X-ODD:kept/s,
  );
  await direct('delete_event', { event: 'dentist', on: DAY });
  expect(await server.send('GET', 'work/')).not.toContain('Dentist');

  await restart();
  for (const said of [
    'back in the calendar',
    'back as it was',
    'back as it was',
    'out of the calendar',
  ])
    expect(await direct('undo')).toContain(said);
  expect(await server.send('GET', 'work/dentist.ics')).toBe(before);
  expect(await server.send('GET', 'home/')).not.toContain('Yoga');
});

test('neither a change nor an undo overwrites what was changed elsewhere, even at the last moment', async () => {
  const server = await startRadicale();
  const rename = (title) => server.send('PUT', 'home/dentist.ics', DENTIST.replace('& co', title));
  await rename('first');
  const lastMoment = ['second'];
  const front = await inFrontOf(server, async ({ method }) => {
    if (method === 'PUT' && lastMoment.length > 0) await rename(lastMoment.shift());
  });
  const { direct } = await startWith(`${front.url}/sam/home/`);

  expect(await direct('change_event', { on: DAY, when: '9 am' })).toContain('changed elsewhere');
  expect(await direct('undo')).toBe('There is nothing to undo.');
  expect(await server.send('GET', 'home/dentist.ics')).toMatch(/T140000Z.*Dentist second/s);

  await direct('change_event', { on: DAY, when: '9 am' });
  lastMoment.push('third');
  expect(await direct('undo')).toContain('changed elsewhere');
  expect(await direct('undo')).toContain('has changed since');
  expect(await server.send('GET', 'home/dentist.ics')).toContain('Dentist third');
});

test('the well-known address leads to the calendars, and a wrong password is named', async () => {
  const server = await startRadicale();
  await server.send('PUT', 'work/dentist.ics', DENTIST);
  const front = await inFrontOf(server, ({ url }, response) => {
    if (url === '/.well-known/caldav') return response.writeHead(301, { location: '/sam/' }).end();
    return url === '/' && response.writeHead(405).end();
  });
  expect(await (await startWith(front.url)).direct('read_calendar', { when: DAY })).toContain(
    'Dentist & co at 3:00 PM',
  );

  const { direct, home } = await startWith(server.url, 'wrong');
  expect(await direct('add_event', { title: 'Fair', when: DAY })).toMatch(
    /refused the login.*CALDAV_PASSWORD\. Nothing was added\./,
  );
  expect(home.has(`${WORKSPACE}/calendar.ics`)).toBe(false);
});

test.each([
  ['a redirect', (url, response) => response.writeHead(307, { location: url }).end()],
  [
    'a property',
    (url, response) =>
      response
        .writeHead(207)
        .end(
          `<multistatus xmlns="DAV:"><response><href>/</href><propstat><prop><current-user-principal><href>${url}</href></current-user-principal></prop></propstat></response></multistatus>`,
        ),
  ],
])('%s never takes the password to another host', async (_, point) => {
  const other = await serve((__, response) => response.end());
  const server = await serve((__, response) => point(`${other.url}/dav/`, response));
  const { direct } = await startWith(server.url);
  expect(await direct('read_calendar')).toContain(`points to ${other.url}/dav/`);
  expect(other.requests).toEqual([]);
});

test("a server whose certificate can't be trusted is sent nothing", async () => {
  const pem = `${scratch()}/server.pem`;
  const make = 'req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1'.split(' ');
  await run('openssl', [...make, '-keyout', pem, '-out', pem]);
  const requests = [];
  const server = createServer({ key: readFileSync(pem), cert: readFileSync(pem) }, (one) =>
    requests.push(one),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const { direct } = await startWith(`https://127.0.0.1:${server.address().port}`);
  expect(await direct('read_calendar')).toContain("its certificate can't be trusted");
  expect(requests).toEqual([]);
});
