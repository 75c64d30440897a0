// The direction of imports, as the linter enforces it. docs/architecture.md has the map.
import { existsSync, readdirSync } from 'node:fs';

const faces = {
  'src-shared': [],
  'src-server': ['src-shared'],
  'src-renderer': ['src-shared'],
  'web-users': ['src-shared', 'src-renderer'],
  'src-main': ['src-shared'],
  'src-preload': ['src-shared'],
};

/** The areas, lowest first. Each lists the server's modules that others in it build on, lowest first. */
const areas = {
  office: ['outbox', 'company', 'access'],
  masters: ['tariffs'],
  people: [],
  stays: ['stay', 'changes', 'contracts', 'wards'],
  billing: [
    'charges',
    'payers',
    'slips',
    'links',
    'ledger',
    'invoices',
    'receipts',
    'statements',
    'suppliers',
    'closing',
    'journal',
  ],
  collection: ['bank-transfers', 'store', 'debits'],
  families: ['entry'],
  messages: [],
};
const areaOrder = [...Object.keys(areas).map((area) => [area]), ['imports', 'reports']];

const foldersIn = (path) =>
  existsSync(path)
    ? readdirSync(path, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map(({ name }) => name)
    : [];

/** A folder imports only from earlier rows, so folders in one row do not know each other. */
function rows(root, order) {
  return order.flatMap((row, index) =>
    row.flatMap((name) => {
      const forbidden = order
        .slice(index)
        .flat()
        .filter((other) => other !== name);
      const from = forbidden.map((other) => `${root}/${other}`);
      return from.length === 0 ? [] : { target: `${root}/${name}`, from };
    }),
  );
}

/** A folder that is not on the map would have no rule. */
function byArea(root, order) {
  const stray = foldersIn(root).find((name) => !order.flat().includes(name));
  if (stray) throw new Error(`${root}/${stray} is in no area. See docs/architecture.md.`);
  return rows(root, order);
}

function modulesOf([area, lower]) {
  const root = `src-server/modules/${area}`;
  return rows(root, [
    ...lower.map((name) => [name]),
    foldersIn(root).filter((name) => !lower.includes(name)),
  ]);
}

export const importZones = [
  ...Object.entries(faces).flatMap(([target, allowed]) =>
    Object.keys(faces)
      .filter((from) => from !== target && !allowed.includes(from))
      .map((from) => ({ target, from })),
  ),
  ...byArea('src-shared/api', [['kit'], ...areaOrder]),
  ...rows('src-server', [['db'], ['adapters'], ['core'], ['modules'], ['http', 'jobs', 'demo'], ['cli']]),
  ...byArea('src-server/modules', areaOrder),
  ...Object.entries(areas).flatMap(modulesOf),
  ...rows('src-renderer', [['platform'], ['ui'], ['entities'], ['features'], ['app'], ['desktop']]),
  // No feature knows another. A screen that joins several is in `app/joined-screens`.
  ...byArea('src-renderer/features', [areaOrder.flat()]),
  ...Object.keys(areas).flatMap((area) => {
    const root = `src-renderer/features/${area}`;
    return rows(root, [foldersIn(root)]);
  }),
];
