import { allows, HEAD_OFFICE, PARTNERS } from '@shared/enums/roles';
import { fillPath } from '@shared/screens/paths';
import { SCREEN_NAMES, screens } from '@shared/screens/screens';
import { expect, expectAccessible, test } from './support/fixtures';
import { heading } from './support/page-parts';

// Account 1 is head office's, which a facility cannot see.
const PARTNER_ACCOUNT_SCREENS = /^(customerUser|customer\.user|customerUserRole)\.(show|edit)$/;
const NURSE_ID = 5;
const PARAMETERS = { id: 1, fromId: 1, toId: 2, customerServiceId: 1, menuId: 1, customerCode: 'H001' };
const REFUSED = /^(このページは開けません|データが見つかりません|読み込めませんでした)$/;

function addressOf(name) {
  const { path } = screens[name];
  const given = Object.entries({
    ...PARAMETERS,
    ...(PARTNER_ACCOUNT_SCREENS.test(name) && { id: NURSE_ID }),
  });
  // Short lists, since axe spends most of its time on rows that are all alike.
  return fillPath(path, {
    ...Object.fromEntries(given.filter(([key]) => path.includes(`:${key}`))),
    per_page: 10,
  });
}

/** As a link would, since loading the app afresh for every screen and role would take minutes. */
async function goInPlace(page, name) {
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, addressOf(name));
  await page.waitForFunction((title) => document.title === title, screens[name].title);
  await page.waitForFunction(
    () => document.querySelector('h1') && !document.querySelector('[role=progressbar]'),
  );
}

test.describe.configure({ mode: 'parallel' });

for (const [side, roles] of Object.entries({ 'head office': HEAD_OFFICE, partners: PARTNERS })) {
  test(`every screen opens, accessibly, for the roles of ${side} that may and for no others`, async ({
    page,
    demo,
  }) => {
    test.slow();
    const checked = new Set();
    for (const role of roles) {
      await demo.openAs(role);
      for (const name of SCREEN_NAMES.filter((each) => screens[each].who !== 'public')) {
        await test.step(`${name} as ${role}`, async () => {
          await goInPlace(page, name);
          if (!allows(screens[name].who, role))
            return expect(heading(page)).toHaveText('このページは開けません');
          await expect(heading(page)).not.toHaveText(REFUSED);
          if (!checked.has(name)) await expectAccessible(page);
          checked.add(name);
        });
      }
    }
  });
}
