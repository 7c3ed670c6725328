import { INSTALL_LANGUAGE, INSTALL_TESSERACT, languagesIn } from '../../lib/documents/tesseract.ts';
import type { Check } from './check.ts';
import { ok, warning } from './results.ts';

export const BUS: Check = {
  run: ({ desktop }) => desktop.session.open().then(() => ok('Jarvis can talk to the desktop.')),
  fix: 'Log in to a desktop and start Jarvis there. With no desktop, start it under dbus-run-session.',
};

/** Tesseract's codes look like "eng" and "chi_sim". */
function nameOfLanguage(code: string): string {
  const [, language, variant] = /^([a-z]{3})(?:_(.+))?$/.exec(code) ?? [];
  if (language === undefined) return code;
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(language) ?? language;
  return variant ? `${name} (${variant})` : name;
}

export const SYSTEM_CHECKS: Record<string, Check> = {
  lock: {
    run: async ({ desktop }) => {
      const state = await desktop.lock.state();
      return state === 'unknown'
        ? warning(
            "Jarvis can't tell whether the screen is locked, so it won't use the mouse and keyboard for you.",
            "Run your desktop's own screen saver, or use i3, Openbox, sway or Hyprland.",
          )
        : ok(`The screen is ${state}.`);
    },
  },
  ocr: {
    run: async ({ desktop: { programs } }) => {
      if (!programs.find('tesseract'))
        return warning(
          "Tesseract is missing, so the text in scans and pictures can't be read.",
          INSTALL_TESSERACT,
        );
      const languages = languagesIn(await programs.output('tesseract', '--list-langs'));
      return languages.length > 0
        ? ok(`Scans can be read in these languages: ${languages.map(nameOfLanguage).join(', ')}.`)
        : warning('Tesseract, which reads scans, has no language installed.', INSTALL_LANGUAGE);
    },
  },
};
