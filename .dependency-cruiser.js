const OURS = '^(src|skills|vendor)/';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const npm = (names) => `(^|node_modules/)(${names})(/|$)`;

export default {
  forbidden: [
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
      { path: '^src/ui/' },
      { path: OURS, pathNot: '^src/(ui|protocol)/' },
    ),
    forbid('ui-has-no-node', { path: '^src/(ui|protocol)/' }, { dependencyTypes: ['core'] }),
    forbid(
      'protocol-stands-alone',
      { path: '^src/protocol/' },
      { path: OURS, pathNot: '^src/protocol/' },
    ),
    forbid('only-shell-imports-electron', { pathNot: '^src/shell/' }, { path: npm('electron') }),
    forbid(
      'shell-holds-no-policy',
      { path: '^src/shell/' },
      { path: OURS, pathNot: '^src/(shell|protocol|system|audio)/' },
    ),
    forbid(
      'skills-import-only-their-api',
      { path: '^skills/([^/]+)/' },
      {
        path: OURS,
        pathNot: ['^skills/$1/', '^vendor/.*/readable\\.ts$', '^src/skills/(job-)?api\\.ts$'],
      },
    ),
    forbid('skills-are-loaded-not-imported', { path: '^src/' }, { path: '^skills/' }),
    forbid('only-cli-imports-daemon', { pathNot: '^src/(cli|daemon)/' }, { path: '^src/daemon/' }),
    forbid(
      'nothing-imports-a-front-end',
      { path: '^src/([^/]+)/' },
      { path: '^src/(cli|shell|ui)/', pathNot: '^src/$1/' },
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
