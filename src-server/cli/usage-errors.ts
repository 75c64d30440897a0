import type { Command } from 'commander';

/** Commander's own complaints, which it has only in English. */
const WORDING: [pattern: RegExp, japanese: string][] = [
  [/^error: required option '(.+)' not specified/, '$1 を指定してください。'],
  [/^error: missing required argument '(.+)'/, '$1 を指定してください。'],
  [/^error: option '(.+)' argument missing/, '$1 の値を指定してください。'],
  [
    /^error: option '(.+)' argument '(.*)' is invalid\. Allowed choices are (.+)\./,
    '$1 に $2 は使えません。$3 のいずれかにしてください。',
  ],
  [
    /^error: unknown (?:command|option) '(.+)'/,
    '$1 というコマンドやオプションはありません。--help で一覧を表示します。',
  ],
  [/^error: too many arguments.*/, '引数が多すぎます。--help で使い方を表示します。'],
  [/\(Did you mean (?:one of )?(.+)\?\)/, '候補: $1'],
];

export function explainUsageErrors(command: Command): void {
  command.configureOutput({
    outputError: (message, write) =>
      write(WORDING.reduce((text, [pattern, japanese]) => text.replace(pattern, japanese), message)),
  });
  command.commands.forEach(explainUsageErrors);
}
