// People and models type plain spaces and quotes, where a file or its name may have others that look the same.

const LOOKALIKES = [
  { plain: ' ', pattern: String.raw`\p{Zs}` },
  { plain: "'", pattern: "['‘’‚ʼ]" },
  { plain: '"', pattern: '["“”„]' },
  { plain: '-', pattern: String.raw`[\-\u2010\u2011]` },
].map((kind) => ({ ...kind, all: new RegExp(kind.pattern, 'gu') }));

/** Two texts that look the same have the same plain form. */
export function plainForm(text: string): string {
  return LOOKALIKES.reduce(
    (result, { plain, all }) => result.replace(all, plain),
    text.normalize('NFC'),
  );
}

/** Gives the source of a regular expression, for the flag `u`, that matches whatever looks like this text. */
export function lookalikePattern(text: string): string {
  return plainForm(text).replace(/./gsu, (char) => {
    const forms = [...new Set([char, char.normalize('NFD')])].map((form) => RegExp.escape(form));
    const pattern = forms.length > 1 ? `(?:${forms.join('|')})` : forms.join('');
    return LOOKALIKES.find(({ plain }) => plain === char)?.pattern ?? pattern;
  });
}
