import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

/** The sources here are LibreOffice's flat XML, which can be changed as text. It saved the locked files with the password "x". */
export const SAMPLES = join(import.meta.dirname, 'office');

/** Has LibreOffice save the sources in `folder`, under their own names and this ending. Each call takes a second or two. */
export async function convert(folder: string, ending: string, ...sources: string[]): Promise<void> {
  const home = join(folder, '.libreoffice');
  const profile = `-env:UserInstallation=${pathToFileURL(home).href}`;
  await promisify(execFile)(
    'soffice',
    [profile, '--headless', '--convert-to', ending, '--outdir', folder, ...sources],
    {
      env: { PATH: process.env.PATH, HOME: home, LANG: 'en_US.UTF-8' },
    },
  );
}
