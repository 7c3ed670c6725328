const OURS = '^(src|skills|vendor)/';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const npm = (names) => `(^|node_modules/)(${names})(/|$)`;

/** The folders of src/, from the top down. Each imports only those after it, types included. */
const LAYERS = [
  'apps',
  'voice',
  'assistant',
  'skills',
  'services',
  'computer-use',
  'policy',
  'master',
  'platform',
  'store',
  'settings',
  'lib',
  'protocol',
];
const layering = LAYERS.slice(1).map((folder, above) =>
  forbid(
    `${folder}-imports-only-lower-folders`,
    { path: `^src/${folder}/` },
    { path: `^src/(${LAYERS.slice(0, above + 1).join('|')})/` },
  ),
);

export default {
  forbidden: [
    ...layering,
    forbid(
      'every-folder-has-a-layer',
      {},
      { path: '^src/', pathNot: `^src/(${LAYERS.join('|')})/` },
    ),
    forbid('no-cycles', {}, { circular: true }),
    forbid('every-import-resolves', {}, { couldNotResolve: true }),
    forbid('harness-imports-nothing-of-jarvis', { path: '^vendor/' }, { path: '^(src|skills)/' }),
    forbid(
      'harness-is-used-through-its-index',
      { path: '^(src|skills)/' },
      { path: '^vendor/', pathNot: '/src/(index|bugs|encoding|web/readable)\\.ts$' },
    ),
    forbid(
      'ui-imports-only-protocol',
      { path: '^src/apps/ui/' },
      { path: OURS, pathNot: '^src/(apps/ui|protocol)/' },
    ),
    forbid('ui-has-no-node', { path: '^src/(apps/ui|protocol)/' }, { dependencyTypes: ['core'] }),
    forbid(
      'protocol-stands-alone',
      { path: '^src/protocol/' },
      { path: OURS, pathNot: '^src/protocol/' },
    ),
    forbid(
      'only-shell-imports-electron',
      { pathNot: '^src/apps/shell/' },
      { path: npm('electron') },
    ),
    forbid(
      'shell-holds-no-policy',
      { path: '^src/apps/shell/' },
      { path: OURS, pathNot: '^src/(apps/shell|protocol|lib)/' },
    ),
    forbid(
      'skills-import-only-their-api',
      { path: '^skills/([^/]+)/' },
      {
        path: OURS,
        pathNot: [
          '^skills/$1/',
          '^vendor/.*/readable\\.ts$',
          '^src/skills/(job-|declaration-)?api\\.ts$',
        ],
      },
    ),
    forbid('skills-are-loaded-not-imported', { path: '^src/' }, { path: '^skills/' }),
    forbid(
      'only-cli-imports-daemon',
      { pathNot: '^src/apps/(cli|daemon)/' },
      { path: '^src/apps/daemon/' },
    ),
    forbid(
      'nothing-imports-a-front-end',
      { path: '^src/apps/([^/]+)/' },
      { path: '^src/apps/(cli|shell|ui)/', pathNot: '^src/apps/$1/' },
    ),
    forbid(
      'only-master-runs-models',
      { pathNot: '^src/master/' },
      { path: npm('@anthropic-ai/sdk|openai|node-llama-cpp|onnxruntime-node|phonemizer') },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
