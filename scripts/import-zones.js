// The direction of imports, as the linter enforces it. docs/architecture.md explains each list.
import { existsSync, readdirSync } from 'node:fs';

const faces = {
  'src-shared': [],
  'src-server': ['src-shared'],
  'src-renderer': ['src-shared'],
  'web-users': ['src-shared', 'src-renderer'],
  'src-main': ['src-shared'],
  'src-preload': ['src-shared'],
};

const foldersIn = (path) => (existsSync(path) ? readdirSync(path) : []);

/** A folder imports only from earlier rows, so folders in one row do not know each other. */
function rows(root, order) {
  return order.flatMap((row, index) =>
    row.flatMap((name) => {
      const forbidden = order
        .slice(index)
        .flat()
        .filter((other) => other !== name);
      return forbidden.map((other) => ({ target: `${root}/${name}`, from: `${root}/${other}` }));
    }),
  );
}

const serverModules = [
  ['outbox'],
  ['company'],
  ['access'],
  ['catalog', 'partners', 'people'],
  ['contracts'],
  ['charges'],
  ['receivables'],
  ['slips'],
  ['closing'],
  ['changes'],
  ['debits', 'bank-transfers', 'store'],
  ['bills'],
  ['collation', 'entry', 'wards'],
];
const placed = serverModules.flat();
const topModules = foldersIn('src-server/modules').filter((name) => !placed.includes(name));

export const importZones = [
  ...Object.entries(faces).flatMap(([target, allowed]) =>
    Object.keys(faces)
      .filter((from) => from !== target && !allowed.includes(from))
      .map((from) => ({ target, from })),
  ),
  ...rows('src-renderer', [['platform'], ['ui'], ['entities'], ['features'], ['app'], ['desktop']]),
  ...rows('src-renderer/features', [foldersIn('src-renderer/features')]),
  ...rows('src-server', [['db'], ['adapters'], ['core'], ['modules'], ['http', 'jobs', 'demo'], ['cli']]),
  ...rows('src-server/modules', [...serverModules, topModules]),
];
