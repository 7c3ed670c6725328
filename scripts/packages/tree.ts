// Lays out the files that every package installs.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const APP_ID = 'org.jarvis.Assistant';
/** Launchers, units and key bindings that users already have name this folder, so it must stay. */
export const FOLDER = 'opt/Jarvis';
const APP = `${FOLDER}/resources/app`;

/** Distributions differ in where these two files go. */
export interface Layout {
  zshCompletion: string;
  licence: string;
}

export const USUAL_LAYOUT: Layout = {
  zshCompletion: 'usr/share/zsh/site-functions/_jarvis',
  licence: 'usr/share/licenses/jarvis/LICENSE',
};

export function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8', maxBuffer: 1e8 }).trim();
}

/** Puts the app and its ties to the desktop under `root`. Gives the files that are outside the app's folder. */
export function layOut(app: string, root: string, layout: Layout): string[] {
  mkdirSync(join(root, 'opt'), { recursive: true });
  run('cp', '-a', '--reflink=auto', app, join(root, FOLDER));
  const files = {
    [`usr/share/applications/${APP_ID}.desktop`]: `packaging/${APP_ID}.desktop`,
    [`usr/share/icons/hicolor/512x512/apps/${APP_ID}.png`]: 'dist/icons/app.png',
    [`usr/share/icons/hicolor/scalable/apps/${APP_ID}.svg`]: 'assets/icons/app.svg',
    [layout.licence]: 'LICENSE',
  };
  const links = {
    'usr/bin/jarvis': 'bin/jarvis',
    'usr/lib/systemd/user/jarvis.service': 'packaging/jarvis.service',
    'usr/share/bash-completion/completions/jarvis': 'completions/bash',
    'usr/share/fish/vendor_completions.d/jarvis.fish': 'completions/fish',
    [layout.zshCompletion]: 'completions/zsh',
  };
  for (const [to, from] of Object.entries(files)) cpSync(from, join(root, to));
  for (const [link, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, link)), { recursive: true });
    symlinkSync(relative(dirname(link), join(APP, target)), join(root, link));
  }
  run('chmod', '-R', 'a+rX,go-w', root);
  // Chromium falls back on this helper where namespaces are refused.
  chmodSync(join(root, FOLDER, 'chrome-sandbox'), 0o4755);
  return [...Object.keys(files), ...Object.keys(links)];
}
