import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { applicationMenu, contextMenu } from './menus';
import { openSettings } from './settings';
import { newFolder } from './testing/scratch';
import { placeWindow, stepZoom } from './window-state';

const box = (x, y, width, height) => ({ x, y, width, height });
const [LAPTOP, LEFT] = [box(0, 0, 1366, 728), box(-1920, 0, 1920, 1040)];

it.each([
  ['at first, within a small screen', null, [LAPTOP], LAPTOP],
  ['where it was left', box(-1800, 50, 1200, 800), [LAPTOP, LEFT], box(-1800, 50, 1200, 800)],
  ['on the main display when its own is gone', box(-1800, 50, 1200, 800), [LAPTOP], box(83, 0, 1200, 728)],
  ['with its title bar in reach', box(100, -200, 800, 600), [LAPTOP], box(100, 0, 800, 600)],
])('opens the window %s', (_, last, displays, expected) => {
  expect(placeWindow(last, displays, LAPTOP)).toEqual(expected);
});

it('steps the zoom within its limits', () => {
  expect([stepZoom(1, 'in'), stepZoom(1, 'out'), stepZoom(2, 'in'), stepZoom(0.5, 'out')]).toEqual([
    1.1, 0.9, 2, 0.5,
  ]);
});

it('remembers settings, and drops only what is damaged', () => {
  const folder = newFolder();
  openSettings(folder).update({ bounds: LAPTOP, maximized: true, zoom: 1.25 });
  expect(openSettings(folder).get()).toMatchObject({ bounds: LAPTOP, maximized: true, zoom: 1.25 });

  writeFileSync(
    join(folder, 'settings.json'),
    '{"server":"http://plain.example.test","zoom":1.5,"bounds":3}',
  );
  expect(openSettings(folder).get()).toMatchObject({ server: null, zoom: 1.5, bounds: null });
  writeFileSync(join(folder, 'settings.json'), '{"zo');
  expect(openSettings(folder).get().zoom).toBe(1);
});

it.each(['win32', 'darwin', 'linux'])('has a Japanese menu on %s that claims no Alt key', (platform) => {
  const items = applicationMenu(platform, {}).flatMap((menu) => [menu, ...menu.submenu]);
  for (const { label, accelerator = '' } of items.filter(({ type }) => type !== 'separator')) {
    expect(label).toMatch(/^Hiyori$|[ぁ-龠]/);
    expect(label + accelerator).not.toMatch(/&|Alt|Option/);
  }
});

it('offers on a right click what can be done there', () => {
  const offered = (isEditable, editFlags) =>
    contextMenu({ isEditable, editFlags })
      .filter((item) => item.role && (!('enabled' in item) || item.enabled))
      .map(({ role }) => role);
  expect(offered(true, { canPaste: true })).toEqual(['paste']);
  expect(offered(false, { canCopy: true })).toEqual(['copy']);
  expect(offered(false, {})).toEqual([]);
});
