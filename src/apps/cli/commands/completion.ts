import type { Command } from 'commander';
import { print } from '../output.ts';

/** Lists the words that may follow each command. A command's path is the words that lead to it. */
function wordsAfter(command: Command, path: string[] = []): [path: string, words: string][] {
  const words = [
    ...command.commands.map((one) => one.name()),
    ...command.registeredArguments.flatMap(({ argChoices }) => argChoices ?? []),
    ...command.options.flatMap(({ long }) => long ?? []),
    '--help',
  ];
  return [
    ...command.commands.flatMap((one) => wordsAfter(one, [...path, one.name()])),
    [path.join(' '), words.join(' ')],
  ];
}

export function completion(shell: 'bash' | 'zsh' | 'fish', jarvis: Command): void {
  const all = wordsAfter(jarvis);
  // The deeper commands come first, so the first pattern that matches is the right one.
  const cases = (write: (pattern: string, words: string) => string): string =>
    all.map(([path, words]) => write(path ? `${path} ` : '', words)).join('\n');
  const scripts = {
    bash: `_jarvis() {\n  local words\n  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in\n${cases((pattern, words) => `    "${pattern}"*) words="${words}" ;;`)}\n  esac\n  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")\n}\ncomplete -o default -F _jarvis jarvis`,
    zsh: `#compdef jarvis\ncase "\${words[2,CURRENT-1]} " in\n${cases((pattern, words) => `  "${pattern}"*) compadd -- ${words} || _files ;;`)}\nesac`,
    fish: `function __jarvis_words\n  switch (string join ' ' -- (commandline -opc)[2..] '' '')\n${cases((pattern, words) => `    case '${pattern}*'\n      printf '%s\\n' ${words}`)}\n  end\nend\ncomplete -c jarvis -a '(__jarvis_words)'`,
  };
  print(scripts[shell]);
}
