// This file is loaded at first use, and holds Secretlint's recommended rules.
import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// The profiler would keep a record of every scan for as long as the process lives.
secretLintProfiler.setEnabled(false);

const config = {
  rules: rules
    // With this rule, a comment in the text could switch the others off.
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
};

/** The longest secret comes first, since one may hold another. */
export async function secretsIn(content: string): Promise<string[]> {
  const { messages } = await lintSource({
    source: { content, filePath: 'text', contentType: 'text' },
    options: { config, noPhysicFilePath: true },
  });
  const found = messages
    .filter(({ messageId }) => messageId !== 'AWSAccountID')
    // A rule's range may start at the secret's name and end short, so its data is used where there is any.
    .flatMap(({ data = {}, range }) => {
      const quoted = Object.values(data).filter(
        (value): value is string => typeof value === 'string' && value.length >= 16,
      );
      const present = quoted.filter((value) => content.includes(value));
      return present.length > 0 ? present : content.slice(...range);
    });
  return [...new Set(found)].filter(Boolean).sort((a, b) => b.length - a.length);
}
