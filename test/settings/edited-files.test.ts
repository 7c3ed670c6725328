import { describe, expect, test } from 'vitest';
import { readMcpConfigs } from '../../src/settings/mcp-config.ts';
import { readSkills } from '../../src/services/workspace/skill-files.ts';
import { readUserTools } from '../../src/skills/extensions/user-tools.ts';
import { activeMap } from '../../src/services/manifests/map-source.ts';
import { readManifests } from '../../src/services/manifests/numinance.ts';
import { readSchedule } from '../../src/services/manifests/schedule.ts';
import { openSettings } from '../../src/skills/declarations.ts';
import { explain } from '../../src/lib/errors.ts';
import { errorsIn, problemOf } from '../../src/lib/files/source-file.ts';
import { Workspace } from '../../src/services/workspace/workspace.ts';
import { CONFIG, makeHome, WORKSPACE } from '../support/home.ts';
import { skills } from '../support/skills.ts';

function orThrow(value, problems) {
  if (problems.length === 0) return value;
  throw typeof problems[0] === 'string' ? new Error(problems.join()) : problemOf(problems);
}

/** Each has the user's own words at %, and gives what Jarvis made of it. `capitals` is a part whose case is harmless. */
const FILES = {
  [CONFIG]: {
    text: 'permissions: strict\nweather:\n  place: %\n',
    capitals: 'strict',
    limit: '64 kB',
    read: ({ places }) => openSettings(places, skills).load(),
  },
  '.config/jarvis/mcp.json': {
    text: '{\n"mcpServers": {"notes": {"command": "notes", "args": ["%"]}}\n}\n',
    capitals: 'mcpServers',
    limit: '256 kB',
    read: ({ places }) =>
      readMcpConfigs(places.mcp, {}).then(({ servers, problems }) =>
        orThrow([...servers], problems),
      ),
  },
  '.config/jarvis/tools/lights.yaml': {
    text: 'name: lights\ndescription: %\npermission: network\ncommand: lights\n',
    capitals: 'network',
    limit: '64 kB',
    read: (home) => readUserTools(home).then(({ tools, problems }) => orThrow(tools, problems)),
  },
  [`${WORKSPACE}/skills/notes/SKILL.md`]: {
    text: '---\nname: notes\ndescription: %\n---\n\nOne.\nTwo.\n',
    capitals: 'description',
    limit: '500 kB',
    read: ({ places }) =>
      readSkills(places.skills).then(({ skills, problems }) => orThrow(skills, problems)),
  },
  [`${WORKSPACE}/.kaizen/schedule.yml`]: {
    text: 'version: "1"\nagents:\n  "%":\n    cadence: daily\n',
    capitals: 'daily',
    limit: '64 kB',
    read: ({ places }) =>
      readSchedule(places.workspace).then(({ routines, findings }) =>
        orThrow(routines, errorsIn(findings)),
      ),
  },
  [`${WORKSPACE}/.harness/system.toml`]: {
    text: 'version = 1\n[system]\nname = "shop"\nsummary = "%"\n[[components]]\nid = "a"\ntitle = "A"\nkind = "b"\npaths = ["**"]\n',
    limit: '256 kB',
    async read({ places }) {
      const active = await activeMap(places.workspace, places);
      return orThrow(active.map, errorsIn(await active.findings()));
    },
  },
  '.config/jarvis/manifests/desktop.yaml': {
    text: 'apiVersion: numinance.dev/v1\nkind: EnvironmentProvider\nmetadata: {name: a, scope: SCOPE_ORG}\nspec:\n  provider: org.example/a\n  kind: ENVIRONMENT_KIND_VM\n  ttl: 60s\n  tags:\n    for: %\n',
    limit: '64 kB',
    read: ({ places }) =>
      readManifests(places.manifests).then(([{ document, file }]) =>
        orThrow(document, file.findings),
      ),
  },
  [`${WORKSPACE}/USER.md`]: {
    text: '# User\n\n- Name: %\n',
    limit: '20,000 characters',
    read: async ({ places }) =>
      (await new Workspace(places, { get: () => 'over' }).sections()).find(
        ({ key }) => key === 'USER.md',
      ),
  },
};

const SAVED = {
  'with a byte order mark': (text) => `\ufeff${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'in UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'with no last line end': (text) => text.trimEnd(),
};

describe.each(Object.entries(FILES))('%s', (name, { text, capitals, limit, read }) => {
  const reading = async (content) => {
    const home = makeHome({ [name]: content });
    return JSON.stringify(await read(home)).replaceAll(home.dir, '~');
  };

  test.each(['Zoë', 'Москва', '東京', 'مرحبا', 'नमस्ते'])(
    'with %s in it reads the same however it was saved',
    async (words) => {
      const written = text.replace('%', words);
      const clean = await reading(written);
      expect(clean).toContain(words);
      for (const [how, save] of Object.entries(SAVED))
        expect(await reading(save(written)), how).toBe(clean);
      if (capitals)
        expect(await reading(written.replace(capitals, capitals.toUpperCase()))).toBe(clean);
      if (words === 'Zoë') expect(await reading(Buffer.from(written, 'latin1'))).toBe(clean);
    },
  );

  test('names its limit when it is over that', async () => {
    expect(await reading(text.replace('%', 'a'.repeat(600_000))).catch(explain)).toContain(limit);
  });
});
