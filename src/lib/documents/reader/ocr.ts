import { execFile } from 'node:child_process';
import { Problem } from '../../errors.ts';
import { OCR_STARTED, type Ocr } from '../requests.ts';
import { INSTALL_LANGUAGE, INSTALL_TESSERACT, languagesIn } from '../tesseract.ts';

export const NEEDS_TESSERACT = `Reading the text in scans and pictures needs Tesseract. ${INSTALL_TESSERACT}`;

/** Each language makes Tesseract slower, and some systems install over a hundred. */
const MAX_LANGUAGES = 4;
const MAX_OUTPUT_BYTES = 10_000_000;
/** Tesseract's files are named by three letters, and a locale by two. */
const SPECIAL_NAMES: Record<string, string> = { chi: 'zh', nor: 'nb' };

/** The picture must be a PNG or a TIFF, since Tesseract takes any other input for a list of files to open. */
export async function recognise(
  picture: Uint8Array,
  ocr: Ocr,
): Promise<{ text: string; note: string }> {
  process.send?.(OCR_STARTED);
  const list = await run(ocr, ['--list-langs']);
  const languages = chooseLanguages(languagesIn(list), ocr.env.LC_ALL || ocr.env.LANG || '');
  if (languages.length === 0) throw new Problem(`Tesseract has no language. ${INSTALL_LANGUAGE}`);
  // In this mode it also turns a page that was scanned sideways or upside down.
  const mode = /^osd$/m.test(list) ? ['--psm', '1'] : [];
  const text = await run(ocr, ['stdin', 'stdout', '-l', languages.join('+'), ...mode], picture);
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const used = new Set(languages.map((name) => names.of(codeOf(name)) ?? name));
  return {
    text: text.replace(/\s*\n\s*\n/g, '\n\n').trim(),
    note: `Text was read by OCR as ${[...used].join(' or ')}, and may have mistakes. Any other language comes out as nonsense without its Tesseract package.`,
  };
}

function codeOf(name: string): string {
  const code = name.slice(0, 3);
  return SPECIAL_NAMES[code] ?? new Intl.Locale(code).language;
}

/** Puts the user's own language first, then English, then the others if they are few. */
function chooseLanguages(installed: string[], locale: string): string[] {
  const isOwn = (name: string): boolean => locale.split(/[_.]/)[0] === codeOf(name);
  const first = [...installed.filter(isOwn), ...installed.filter((name) => name === 'eng')];
  const chosen = new Set(
    installed.length <= MAX_LANGUAGES || !first[0] ? [...first, ...installed] : first,
  );
  return [...chosen].slice(0, MAX_LANGUAGES);
}

function run({ program, env }: Ocr, args: string[], input?: Uint8Array): Promise<string> {
  // Its threads make it slower on a machine with few cores.
  const options = { env: { ...env, OMP_THREAD_LIMIT: '1' }, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (error) reject(new Problem(`Tesseract failed: ${stderr.trim().split('\n')[0] ?? ''}`));
      else resolve(stdout);
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}
