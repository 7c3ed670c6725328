import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { expect } from 'vitest';
import {
  CALDAV_PASSWORD,
  calendar,
  event,
  startRadicale,
  writeEvolutionCache,
} from '../../test/support/calendars.ts';
import { PASSWORD, startDovecot } from '../../test/support/dovecot.ts';
import { CONFIG, JARVIS, makeHome, ROOT, WORKSPACE } from '../../test/support/home.ts';
import { SAMPLES } from '../../test/support/libreoffice.ts';
import { says, sendJson, serve, serveChat } from '../../test/support/loopback.ts';
import { JAPANESE_PDF, pdf } from '../../test/support/pdf.ts';
import { writeMusic } from '../../test/support/music.ts';
import { firstLine, start } from '../../test/support/processes.ts';
import { utter } from '../../test/support/speech.ts';
import { expectSaid } from '../../test/support/transcripts.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
const MCP_SERVER = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const speechOn = (binding, voice) =>
  `speech_to_text: {${binding}}\ntext_to_speech: {${binding}, voice: ${voice}}`;

async function expectSumFrom(startProduct, server) {
  const { use } = await startProduct({
    files: {
      '.config/jarvis/mcp.json': JSON.stringify({ ref: server }),
      [CONFIG]: 'mcp: {ref: {levels: {get-sum: read_only}}}',
    },
  });
  expect(await use('ref__get-sum', { a: 20, b: 3 })).toContain('23');
}

/**
 * A check for each library that Jarvis loads late, on a thread or in a worker. Only running it shows that it survived
 * bundling and packaging. Each takes a function that starts the product, as `startProduct` does.
 */
export const LAZY_PARTS = {
  async "a PDF is read in the reader's process"(startProduct) {
    const text = '/Span <</ActualText (Invoice)>> BDC (Invoize) Tj EMC (: 80 euros) Tj';
    const files = { 'a.pdf': pdf(`BT /F 12 Tf 10 50 Td ${text} ET`), 'a.csv': 'Tea,2' };
    const { use } = await startProduct({ files });
    expect(await use('read_file', { path: '~/a.pdf' })).toBe('[Page 1]\nInvoice: 80 euros');
    expect(await use('read_file', { path: '~/a.csv', range: 'B1' })).toContain('| 1 | 2 |');
  },

  async "a CalDAV server's answer and Evolution's cache are read on the calendar's thread"(
    startProduct,
  ) {
    const server = await startRadicale();
    await server.send(
      'PUT',
      'home/a.ics',
      calendar(event('SUMMARY:Dentist|DTSTART:20400305T090000Z')),
    );
    const { use, home } = await startProduct({
      env: { CALDAV_PASSWORD },
      files: {
        [CONFIG]: `caldav: {url: "${server.url}", user: sam}`,
        '.config/evolution/sources/work.source': '[Calendar]\nBackendName=caldav',
      },
    });
    writeEvolutionCache(home, 'work', [[event('SUMMARY:Review|DTSTART:20400306', 'b'), 0]]);
    expect(await use('read_calendar', { from: '2040-03-04' })).toMatch(/Dentist.*\n.*Review/);
  },

  async 'a repeating event in another zone is worked out on its thread'(startProduct) {
    const event =
      'UID:1\nSUMMARY:Stand-up\nDTSTART;TZID=America/New_York:20400102T090000\nRRULE:FREQ=WEEKLY';
    const { use } = await startProduct({
      env: { TZ: 'Europe/Berlin' },
      files: { 'a.ics': `BEGIN:VCALENDAR\nBEGIN:VEVENT\n${event}\nEND:VEVENT\nEND:VCALENDAR\n` },
    });
    expect(await use('read_calendar', { file: '~/a.ics', from: '2040-03-19' })).toMatch(
      /19 March 2040 at 2:00 PM.*Stand-up/,
    );
  },

  async 'documents are written, read and searched'(startProduct) {
    const files = {
      'a.html': '<p>Gr&uuml;n',
      'a.eml': 'Subject: Hi\n\nHello',
      'a.rtf': '{\\rtf1 Hello}',
      'a.doc': readFileSync(join(SAMPLES, 'locked.doc')),
      'a.pdf': JAPANESE_PDF,
    };
    const { use } = await startProduct({ files });
    await use('write_file', { path: '~/a.docx', content: '# Pelican' });
    await use('write_file', { path: '~/a.xlsx', content: 'Pelican,1.50' });
    expect(await use('read_file', { path: '~/a.xlsx' })).toContain('| Pelican | 1.50 |');
    const found = await use('search_files', { query: 'pelican' });
    expect(found).toContain('"# Pelican"');
    // The locked file is the only one that no parser could open.
    expect(found).toContain('old format (1, such as ~/a.doc)');
    expect(await use('read_file', { path: '~/a.pdf' })).toContain('東京');
  },

  async 'a scan is drawn and read by OCR, and a picture is scaled'(startProduct) {
    const outline = pdf('10 10 m 90 90 l S');
    const canvas = createCanvas(2000, 100);
    const { use, claude } = await startProduct({
      files: { 'a.pdf': outline, 'a.png': await canvas.encode('png') },
    });
    expect(await use('read_file', { path: '~/a.pdf' })).toContain('OCR');
    await use('read_file', { path: '~/a.png' });
    expect(claude.results().at(-1).content).toContainEqual(
      expect.objectContaining({ type: 'image' }),
    );
  },

  async 'files are searched, and secrets are hidden from a command, on their threads'(
    startProduct,
  ) {
    const { use } = await startProduct({ files: { 'app/a.txt': 'pelican', 'app/.env': 'heron' } });
    expect(await use('search_files', { query: 'pelican' })).toContain('app/a.txt');
    const command = 'cat app/a.txt app/.env 2> /dev/null; true';
    expect(await use('run_readonly', { command })).toBe('pelican');
  },

  async 'the tags of music are read on their thread'(startProduct) {
    const { use, home } = await startProduct();
    await writeMusic(home, {
      'Music/a.mp3': { title: 'Dawn' },
      'Music/b.opus': { title: 'Dawn Again' },
    });
    expect(await use('search_music', { query: 'dawn' })).toContain('- Dawn\n- Dawn Again');
  },

  async 'the calculator loads its parser and its numbers'(startProduct) {
    const { use } = await startProduct();
    expect(await use('calculate', { expression: 'sqrt(2.25) km to m' })).toContain('1,500 metres');
  },

  async "the list of cities gives a place's time"(startProduct) {
    const { use } = await startProduct();
    expect(await use('clock', { tell: 'time', place: 'Seattle' })).toMatch(/M .*in Seattle\.$/);
  },

  async 'the rule set masks a token in what is read'(startProduct) {
    const token = `npm_${'aB3dE5fG7hJ9'.repeat(3)}`;
    const { use } = await startProduct({ files: { 'a.txt': `Use ${token} here.` } });
    expect(await use('read_file', { path: '~/a.txt' })).toBe('Use [key hidden] here.');
  },

  'an MCP server answers on its stdio': (startProduct) =>
    expectSumFrom(startProduct, { command: process.execPath, args: [MCP_SERVER] }),

  async 'an MCP server answers over HTTP'(startProduct) {
    const free = await serve();
    free.close();
    start(process.execPath, [MCP_SERVER, 'streamableHttp'], {
      env: { PORT: new URL(free.url).port },
    });
    await expect.poll(() => fetch(free.url)).toBeDefined();
    await expectSumFrom(startProduct, { url: `${free.url}/mcp` });
  },

  async 'a routine reads mail over IMAP'(startProduct) {
    const { port } = await startDovecot([
      'From: post@example.org\nSubject: =?ISO-8859-1?Q?Gr=FC=DFe?=\n\nPay by Friday.\n',
    ]);
    const { jarvis, claude } = await startProduct({
      env: { IMAP_PASSWORD: PASSWORD },
      files: {
        [CONFIG]: `mail: { host: 127.0.0.1, port: ${port}, security: none, user: sam }`,
        [`${WORKSPACE}/.kaizen/schedule.yml`]:
          'version: 1\nagents:\n  inbox: { cadence: daily, tool_profile: blue-mail-triage }\n',
        [`${WORKSPACE}/.kaizen/blueprints/inbox.md`]: 'Sum up the mail.',
      },
    });
    claude.add('One bill.');
    expect(await jarvis('routines', 'run', 'inbox')).toBe('One bill.\n');
    expect(claude.lastText()).toContain('Subject: Grüße\nPay by Friday.');
  },

  async 'an OpenAI-compatible server answers a turn'(startProduct) {
    const server = await serveChat([says('Hello ', 'from the box.')]);
    const { jarvis } = await startProduct({
      files: { [CONFIG]: `model: box\nmodels: {box: {provider: vllm, url: "${server.url}"}}` },
    });
    expect(await jarvis('ask', 'Who is there?')).toBe('Hello from the box.\n');
  },

  async 'an OpenAI-compatible server hears, speaks and embeds'(startProduct) {
    const voice = readFileSync(await utter('Hello.'));
    const server = await serve(({ url, body }, response) => {
      if (url === '/v1/audio/speech') return response.end(voice);
      if (url === '/v1/audio/transcriptions') return sendJson(response, { text: 'Heard there.' });
      const vectorOf = (text) => (/cat|feline/.test(text) ? [1, 0, 0] : [0, 1, 0]);
      const data = JSON.parse(body).input.map((text, index) => ({
        index,
        embedding: vectorOf(text),
      }));
      return sendJson(response, { data });
    });
    const binding = `provider: openai, url: "${server.url}", model: m`;
    const { jarvis } = await startProduct({
      files: {
        [CONFIG]: `${speechOn(binding, 'nova')}\nembeddings: {${binding}}`,
        [MEMORY]: '- a cat\n- a piano',
      },
    });
    await jarvis('say', 'Hello.', '--out', 'out.wav');
    expect(await jarvis('transcribe', 'out.wav')).toBe('Heard there.\n');
    expect(await jarvis('memory', 'search', 'feline')).toBe('a cat (MEMORY.md)\n');
  },

  async 'a Wyoming server speaks and hears'(startProduct) {
    const box = makeHome({}, { PATH: process.env.PATH, PYTHONPATH: join(ROOT, '.runtime/python') });
    const script = join(ROOT, 'test/support/wyoming_server.py');
    const server = start('python3', [script, JARVIS], { env: box.env, cwd: box.dir });
    const binding = `provider: wyoming, url: "tcp://127.0.0.1:${await firstLine(server)}"`;
    const { jarvis } = await startProduct({ files: { [CONFIG]: speechOn(binding, 'slt') } });
    await jarvis('say', 'The kitchen light is on.', '--out', 'out.wav');
    expectSaid(await jarvis('transcribe', 'out.wav'), 'The kitchen light is on.');
    expect(server.stdout).toContain('language en');
  },

  async 'the phonemiser and the voice speak, and the recogniser hears'(startProduct) {
    const { jarvis } = await startProduct();
    await jarvis('say', 'Please read the letter today.', '--out', 'out.wav');
    expectSaid(await jarvis('transcribe', 'out.wav'), 'Please read the letter today.');
  },

  async 'the embedder finds a note by its meaning'(startProduct) {
    const { jarvis } = await startProduct({ files: { [MEMORY]: '- My dentist is Dr Okafor.\n' } });
    expect(await jarvis('memory', 'search', 'who looks after my teeth')).toContain('Okafor');
  },
};

/** Loads every chunk of a build with the Node that runs it. A chunk is what `import()` loads, and running one starts nothing. */
export async function expectChunksToLoad(dist, node, env) {
  const script = `
    for (const name of fs.readdirSync('chunks'))
      await import(path.resolve('chunks', name)).then(() => console.log(name));`;
  const { code, stdout, stderr } = await start(node, ['--input-type=module', '-e', script], {
    cwd: dist,
    env: makeHome({}, env).env,
  }).done;
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^llama-/m);
}
