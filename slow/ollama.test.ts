import { expect, test } from 'vitest';
import { makeHome, ROOT, WORKSPACE } from '../test/support/home.ts';
import { serve } from '../test/support/loopback.ts';
import { gguf } from '../test/support/models.ts';
import { run, start } from '../test/support/processes.ts';

const FILES = { [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed', 'Pictures/cat.jpg': '' };

test(
  'a real Ollama is found, is given a context that fits, and its model calls a tool',
  { timeout: 300_000 },
  async () => {
    const free = await serve();
    free.close();
    const box = makeHome({
      Modelfile: `FROM ${gguf('smollm2-360m')}\nPARAMETER num_thread 2\n`,
    });
    const env = {
      ...box.env,
      PATH: `${ROOT}/.runtime/ollama/bin:${process.env.PATH}`,
      OLLAMA_HOST: free.url,
      OLLAMA_NO_CLOUD: '1',
    };
    start('ollama', ['serve'], { env });
    await expect.poll(() => fetch(free.url)).toBeDefined();
    await run('ollama', ['create', 'smol', '-f', box.path('Modelfile')], env);
    const home = makeHome(FILES, { OLLAMA_HOST: free.url });

    // Ollama holds no call to a grammar, so a model this small needs the wording of its example.
    const report = await home.ask('--model', 'ollama:smol', 'What is in my Pictures folder?');

    expect(report).toMatchObject({ outcome: 'done', model: 'ollama:smol' });
    expect(report.tools[0]).toMatchObject({ name: 'list_files', status: 'ok' });
    expect((await (await fetch(`${free.url}/api/ps`)).json()).models).toMatchObject([
      { context_length: 8192 },
    ]);
    expect(
      JSON.parse((await home.jarvis('models', '--json')).stdout).named.map(({ name }) => name),
    ).toEqual(['embedded', 'ollama:smol:latest']);
    expect((await home.ask('--model', 'ollama:none', 'hi')).error).toMatch(
      /no model none.*ollama pull/,
    );
  },
);
