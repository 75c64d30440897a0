import type { ZenginCode } from 'zengin-code';
import type { BankOffice } from '@shared/api/people/lookups';
import { searchKey, toHalfWidth, withLargeKana } from '@shared/japanese/text';

const SHOWN = 20;
/** Codes from here on are 信用金庫, cooperatives and the like, whose names say what they are. */
const FIRST_NON_BANK = '1000';
const JAPAN_POST = '9900';

/** The data shortens or drops these, so both what is typed and what is stored are brought to its form. */
const SHORT_FORMS: readonly [RegExp, string][] = [
  [/(銀行|ギンコウ|支店|シテン)$/, ''],
  [/信用金庫/, '信金'],
  [/信用組合/, '信組'],
  [/労働金庫/, '労金'],
  [/農業協同組合/, '農協'],
  [/^ja(.+)/, '$1'],
];

/** Five megabytes, so it is read when first asked for. */
async function loadBanks(): Promise<ZenginCode> {
  return (await import('zengin-code')).default;
}

function keyOf(text: string): string {
  return SHORT_FORMS.reduce((key, [long, short]) => key.replace(long, short), withLargeKana(searchKey(text)));
}

/** A whole name comes first, then names that begin with the text. */
function matching(offices: Record<string, BankOffice>, text: string, width: number): BankOffice[] {
  const digits = toHalfWidth(text);
  if (/^\d+$/.test(digits)) return [offices[digits.padStart(width, '0')] ?? []].flat();

  const wanted = keyOf(text);
  if (wanted === '') return [];
  const rankOf = (key: string): number =>
    key === wanted ? 3 : key.startsWith(wanted) ? 2 : Number(key.includes(wanted));
  return Object.values(offices)
    .map((office) => ({ office, rank: Math.max(rankOf(keyOf(office.name)), rankOf(keyOf(office.kana))) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || Number(a.office.code) - Number(b.office.code))
    .slice(0, SHOWN)
    .map(({ office }) => office);
}

export async function banksMatching(text: string): Promise<BankOffice[]> {
  return matching(await loadBanks(), text, 4).map(({ code, name, kana }) => {
    const isBank = (code < FIRST_NON_BANK || code === JAPAN_POST) && !/銀行|バンク/.test(name);
    return { code, name: isBank ? `${name}銀行` : name, kana };
  });
}

export async function branchesMatching(bankCode: string, text: string): Promise<BankOffice[]> {
  return matching((await loadBanks())[bankCode]?.branches ?? {}, text, 3);
}
