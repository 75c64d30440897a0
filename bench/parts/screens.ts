import type { Page } from '@shared/api/kit/list';
import { ms, percentile, report, secondsFor, times } from '../support/figures';
import { facilitiesFor, MONTH, NURSE } from '../support/operator';
import { jsonOf, withServer, type Caller } from '../support/server';

const WARM_UP = 5;
const SAMPLES = 40;
/** Enough to know, of a call that takes seconds. */
const PATIENCE_MS = 8_000;

const LISTS = {
  contracts: '/api/contracts?',
  people: '/api/users?',
  invoices: '/api/invoices?',
  payments: '/api/payments?',
  balances: '/api/balances?',
  arrears: '/api/arrears?',
  "one facility's contracts": '/api/contracts?customer_id=2&',
};

/** Each gives the calls that one opening of a screen makes. `n` picks a different record each time. */
type Screens = Record<string, (n: number) => Promise<unknown>>;

async function screensOf(clerk: Caller, nurse: Caller, contracts: number): Promise<Screens> {
  const screens: Screens = {};
  for (const [name, path] of Object.entries(LISTS)) {
    const { meta } = (await jsonOf(clerk(path))) as Page<unknown>;
    screens[`${name}, first page`] = () => clerk(path);
    screens[`${name}, last page`] = () => clerk(`${path}page=${meta.last_page}`);
  }
  const pick = (n: number, of: number): number => 1 + ((n * 104_729) % of);
  return {
    ...screens,
    'search, 山田': () => clerk('/api/search?q=山田'),
    'search, やまだ かずこ': () => clerk('/api/search?q=やまだ かずこ'),
    'search, a mobile number': (n) =>
      clerk(`/api/search?q=090${String(contracts + pick(n, 4_000)).padStart(8, '0')}`),
    'search, a contract number': (n) => clerk(`/api/search?q=C${pick(n, contracts)}`),
    'contracts named 山田': () => clerk('/api/contracts?q=山田'),
    'contract page': (n) =>
      Promise.all(
        ['', `/calendar?month=${MONTH}`].map((part) => clerk(`/api/contracts/${pick(n, contracts)}${part}`)),
      ),
    'ward board, head office': (n) =>
      clerk(`/api/ward-board?customer_id=${pick(n, facilitiesFor(contracts))}`),
    'ward board, nurse': () => nurse('/api/ward-board'),
    'dashboard, head office': () => clerk('/api/dashboard'),
    'dashboard, nurse': () => nurse('/api/dashboard'),
  };
}

/** The p95 of each screen, in milliseconds, asked one at a time. */
export function timeScreens(database: string, contracts: number): Promise<Map<string, number>> {
  return withServer(database, async (server) => {
    const screens = await screensOf(await server.signIn(), await server.signIn(NURSE), contracts);
    const results = new Map<string, number>();
    for (const [name, open] of Object.entries(screens)) {
      const waits: number[] = [];
      const limit = performance.now() + PATIENCE_MS;
      for (let n = 0; n < WARM_UP + SAMPLES && (n <= WARM_UP || performance.now() < limit); n++)
        waits.push(1000 * (await secondsFor(() => open(n))));
      results.set(name, percentile(waits.slice(WARM_UP), 0.95));
    }
    return results;
  });
}

export function reportScreens(small: Map<string, number>, large: Map<string, number>): void {
  report('p95 at 5,000 and at 500,000 contracts:');
  for (const [name, time] of large) {
    const before = small.get(name) ?? 0;
    report(`${name}: ${ms(before)}, ${ms(time)}, ${times(time / before)}`, time < 100 && time <= 3 * before);
  }
}
