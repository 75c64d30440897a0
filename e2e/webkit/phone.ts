import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../support/fixtures';
import { faultsForFamilies, PHONE } from '../support/phone';
import { startWebKit } from './driver';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const retrying = (work) => expect(work).toPass({ timeout: 30_000, intervals: [100, 250] });

const pressable = (name) =>
  `//*[self::a or self::button or self::label][contains(., "${name}") or contains(@aria-label, "${name}")]`;
const field = (label) =>
  `//*[@aria-label="${label}" or @id=//label[normalize-space(text())="${label}"]/@for]`;

/** Runs in the page. WebDriver has no console, so the page keeps its own errors. */
function watchForErrors() {
  const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ''}${error}\n`);
  addEventListener('error', ({ message }) => keep(message));
  addEventListener('unhandledrejection', ({ reason }) => keep(reason));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => keep(violatedDirective));
  console.error = keep;
}

/** What a person does with a phone, on a desktop from `startSession`. */
export async function phoneOn(session) {
  const send = await startWebKit(session);
  const run = (script, ...args) =>
    send('/execute/sync', { script: `return (${script})(...arguments)`, args });
  const textOf = (selector) => run((each) => document.querySelector(each)?.innerText ?? '', selector);
  const settled = () =>
    retrying(async () =>
      expect(await run(() => document.querySelector('[aria-label=読み込み中]') === null)).toBe(true),
    );

  async function find(value) {
    let element;
    await retrying(async () => (element = await send('/element', { using: 'xpath', value })));
    await settled();
    return `/element/${element[ELEMENT]}`;
  }
  const click = (xpath) => retrying(async () => send(`${await find(xpath)}/click`, {}));

  /** A screenful at a time, which is all that the driver takes. */
  async function photograph(title) {
    mkdirSync(process.env.HIYORI_SCREENSHOTS, { recursive: true });
    const name = join(process.env.HIYORI_SCREENSHOTS, `${Date.now()}_webkit_${title}`);
    const [count, top] = await run(() => [Math.ceil(document.body.scrollHeight / innerHeight), scrollY]);
    for (let screen = 0; screen < count; screen++) {
      await run((each) => {
        scrollTo(0, each * innerHeight);
        return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      }, screen);
      writeFileSync(`${name}_${screen}.png`, Buffer.from(await send('/screenshot'), 'base64'));
    }
    // Or a reload would jump back to the foot of the page, under the next tap.
    await run((each) => scrollTo(0, each), top);
  }

  await send('/window/rect', PHONE);
  await retrying(async () => expect(await run(() => innerWidth)).toBe(PHONE.width));

  return {
    async open(url) {
      await send('/url', { url });
      await run(watchForErrors);
    },
    async reload() {
      await send('/refresh', {});
      await run(watchForErrors);
    },
    back: () => send('/back', {}),
    tap: (name, within = '') => click(within + pressable(name)),
    choose: (label, option) => click(`${field(label)}/option[contains(., "${option}")]`),
    type: async (label, text) => send(`${await find(field(label))}/value`, { text }),
    holds: (label, value) =>
      retrying(async () => expect(await send(`${await find(field(label))}/property/value`)).toBe(value)),

    /** Waits for the page to say something, and gives the match. */
    async reads(pattern) {
      await retrying(async () => expect(await textOf('body')).toMatch(pattern));
      return (await textOf('body')).match(pattern);
    },

    /** Waits for a page by its title, and checks it. */
    async at(title) {
      await retrying(async () => expect(await textOf('h1')).toBe(title));
      await settled();
      if (process.env.HIYORI_SCREENSHOTS) await photograph(title);
      await retrying(async () => expect(await run(faultsForFamilies)).toEqual([]));
      expect(await run(() => sessionStorage.errors ?? '')).toBe('');
    },

    /** Accepts the browser's own save dialog, and gives the file. */
    async downloaded() {
      let name;
      await retrying(async () => {
        if ((await session.activeTitle()).startsWith('Save')) await session.xdotool('key', 'Return');
        name = readdirSync(session.home).find((each) => each.endsWith('.pdf'));
        expect(readFileSync(join(session.home, name), 'latin1')).toMatch(/%%EOF\s*$/);
      });
      return { name, bytes: readFileSync(join(session.home, name)) };
    },
  };
}
