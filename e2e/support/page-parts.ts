import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const exampleFile = (path) => fileURLToPath(new URL(`../examples/${path}`, import.meta.url));

/** The command that imports one month of the worked examples. */
export function importOf(month) {
  return ['import', ...readdirSync(exampleFile(month)).map((name) => exampleFile(`${month}/${name}`))];
}

export const button = (scope, name) => scope.getByRole('button', { name });
export const rowsOf = (scope, table) => scope.getByRole('table', { name: table }).locator('tbody tr');
export const figure = (scope, label) => scope.locator(`dt:text-is("${label}") + dd`);
export const section = (page, name) => page.getByRole('region', { name, exact: true });
export const heading = (page) => page.getByRole('heading', { level: 1 });

/** Presses a button that saves a file, and gives the file. */
export async function saved(page, name, scope = page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(scope, name).click()]);
  return readFileSync(await download.path());
}
