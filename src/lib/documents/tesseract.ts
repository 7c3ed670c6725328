import { howToInstall } from '../system-packages.ts';

/** Arch's package comes with no language. */
export const INSTALL_TESSERACT = howToInstall('tesseract', 'tesseract-english');
export const INSTALL_LANGUAGE = howToInstall('tesseract-english');

/** Takes what `tesseract --list-langs` prints, and leaves out the models that are no language. */
export function languagesIn(list: string): string[] {
  return list
    .split('\n')
    .filter((name) => /^(?!osd|equ)[a-z]{3}(_(?!vert)[a-z]{3,4})?$/.test(name));
}
