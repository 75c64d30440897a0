// Usage: npm run build && npx tsx bench/usage-grid.ts. Scrolls and edits 200 users by 31 days in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright';
import { addMonths, datesOf, dateInJapan, monthOf } from '@shared/japanese/calendar';

const USERS = 200;
const EDITS = 15;
const LOGIN = { type: 'company', login: 'bench@example.test', password: 'a-bench-password' };

const thisMonth = monthOf(dateInJapan(new Date()));
const month = datesOf(thisMonth).length === 31 ? thisMonth : addMonths(thisMonth, 1);
const folder = mkdtempSync(join(tmpdir(), 'hiyori-grid-'));
const env = {
  HIYORI_DATA_DIR: join(folder, 'data'),
  HIYORI_ADMIN_PASSWORD: LOGIN.password,
  PORT: '0',
  HIYORI_LOG_LEVEL: 'error',
};
const PROGRAM = 'dist/server/hiyori.js';

function addWard(): void {
  const rows = Array.from(
    { length: USERS },
    (_, n) => `K${n},H001,3階東病棟,利用 者${n},リヨウ シャ,コンビニ払い,${n % 3 ? 'A' : 'B'},1,${month}-01`,
  );
  const heading = '契約番号,施設コード,病棟,利用者氏名,利用者カナ,支払方法,メニューコード,数量,開始日';
  writeFileSync(join(folder, 'contracts.csv'), [heading, ...rows].join('\n'));
  for (const command of [
    ['init', '--company', 'ひより商事', '--email', LOGIN.login],
    ['import', 'e2e/examples/october/prices.csv', join(folder, 'contracts.csv')],
  ])
    execFileSync(process.execPath, [PROGRAM, ...command], { env });
}

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.floor((sorted.length - 1) * share)] ?? 0).toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length})`,
  );
}

/** The time between frames while the grid is flung from top to bottom, at a row a frame. */
function scroll(page: Page): Promise<number[]> {
  return page.getByRole('grid').evaluate(async (grid) => {
    const frames: number[] = [];
    let last = await new Promise(requestAnimationFrame);
    for (let top = 0; top < grid.scrollHeight - grid.clientHeight; top += 44) {
      grid.scrollTop = top;
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    grid.scrollTop = 0;
    return frames;
  });
}

/** The processor time that the page has used, in milliseconds. Other work on the machine does not add to it. */
async function workClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
}

/** From a click to the first frame that has what it should bring. */
function timeClick(page: Page, target: string, outcome: string): Promise<number> {
  return page.locator(target).evaluate(async (element: HTMLElement, selector) => {
    const start = performance.now();
    element.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, outcome);
}

addWard();
const server = spawn(process.execPath, [PROGRAM, 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH, args: ['--disable-gpu'] });
try {
  const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
  const page = await browser.newPage({ viewport: { width: 1024, height: 768 }, hasTouch: true });
  await page.request.post(`${url}/api/login`, { data: LOGIN });
  await page.goto(`${url}/usageStatus?customer_id=1&month=${month}`);
  await page.getByRole('rowheader', { name: `合計 ${USERS}人` }).waitFor();
  await scroll(page);
  const working = await workClock(page);
  const [idle, frames, scrolled] = [await working(), await scroll(page), await working()];
  report('A frame while scrolling', frames);
  console.log(`The page's processor time for a frame: ${((scrolled - idle) / frames.length).toFixed(1)} ms`);

  const [opens, saves]: [number[], number[]] = [[], []];
  for (let day = 0; day < EDITS; day++) {
    const cell = `[data-row="3"] [data-day="${day * 2}"]`;
    opens.push(await timeClick(page, cell, '[role=dialog]'));
    await page.getByRole('button', { name: '請求除外' }).click();
    saves.push(await timeClick(page, 'button:text-is("施設負担")', `${cell}.waived`));
  }
  report('From a tap on a cell to its sheet', opens);
  report('From saving to the changed cell', saves);
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(folder, { recursive: true });
}
