import { sql, type RawBuilder } from 'kysely';
import type { BankLine } from '@shared/api/collection/bank-transfers';
import { groupBy, present, unique } from '@shared/kit/collections';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import { isAbout } from '@server/modules/billing/ledger/paid-by-bank';
import { stands } from '@server/modules/billing/ledger/bank-line-state';
import { loadPayers, type Payer } from './load-payers';
import { codesIn, numbersIn, partialReadingsOf, readingOf } from '../payer-name';

/** An amount that more debts than this share says nothing of who paid. */
const MOST_BY_AMOUNT = 3;
/** Other routes are searched this far back, since an agent remits weeks after a family paid. */
const DAYS_BEFORE = 60;

/** Whom a line may be from, by each thing that it says. */
export interface Clues {
  numbers: { number: number; asPrinted: boolean; payer: Payer }[];
  remembered: Payer[];
  /** For each person with the line's name, in kana or kanji, the payers of their contracts. */
  people: Person[];
  partlyNamed: Person[];
  byContractNo: Payer[];
  byAmount: Payer[];
  /** A debit or a store's takings of about this day came to the line's amount. */
  fitsRemittance: boolean;
}

export interface Person {
  name: string;
  payers: Payer[];
}

const textsOf = ({ payer_name, memo }: BankLine): string[] => [payer_name, memo];
/** A key of `people` with every kana large, as its index has it. */
const asBanksWrite = (key: string): RawBuilder<string> =>
  sql`translate(${sql.ref(key)}, 'ァィゥェォッャュョヮ', 'アイウエオツヤユヨワ')`;

/** What collectors and agents have had to pass on. */
async function loadRemittances(ctx: Context, since: IsoDate): Promise<{ on: IsoDate; total: number }[]> {
  const { rows } = await sql<{ on: IsoDate; total: number }>`
    select debit_on "on", sum(amount) total from debit_requests request join debit_items item on request_id = request.id
    where request.company_id = ${ctx.companyId} and debit_on >= ${since} and item.status in ('out', 'collected')
    group by request.id
    union all select remit_on, sum(amount) from store_payments
    where company_id = ${ctx.companyId} and paid_on >= ${since} and remit_on is not null and confirmed
    group by remit_on`.execute(ctx.db);
  return rows;
}

/** A few queries for any number of lines. Lines that point to one payer share its object. */
export async function loadClues(
  ctx: Context,
  lines: readonly BankLine[],
): Promise<(line: BankLine) => Clues> {
  const names = lines.map(({ payer_name }) => payer_name);
  const readings = unique([...names.map(readingOf), ...names.flatMap(partialReadingsOf)]).filter(Boolean);
  const texts = lines.flatMap(textsOf);

  const invoices = await ctx
    .from('invoices')
    .select(['number', 'payer_id'])
    .where(
      isAnyOf(
        'number',
        texts.flatMap(numbersIn).map(({ number }) => number),
      ),
    )
    .execute();
  const remembered = await ctx
    .from('transfer_names')
    .select(['reading', 'payer_id'])
    .where(isAnyOf('reading', readings))
    .where(stands('transfer_names.payment_id'))
    .execute();
  const { rows: people } = await sql<{ id: number; name: string; reading: string; payer_id: PayerId }>`
    with named as (
      select id, name, ${asBanksWrite('kana_key')} reading from people
      where company_id = ${ctx.companyId} and ${asBanksWrite('kana_key')} = any(${readings})
      union select id, name, ${asBanksWrite('name_key')} from people
      where company_id = ${ctx.companyId} and ${asBanksWrite('name_key')} = any(${readings}))
    select people.id, people.name, reading, payers.id payer_id
    from named people, lateral (
      select id from contracts where user_id = people.id
      union select id from contracts where contractor_user_id = people.id) theirs
    join payers on payers.contract_id = theirs.id
    order by people.id, payers.id`.execute(ctx.db);
  const contracts = await ctx
    .from('contracts')
    .innerJoin('payers', 'payers.contract_id', 'contracts.id')
    .select(['contract_no', 'payers.id as payer_id'])
    .where(isAnyOf('contract_no', texts.flatMap(codesIn)))
    .execute();
  const { rows: amounts } = await sql<{ amount: number; payer_id: PayerId }>`
    select amount, payer_id from unnest(${unique(lines.map((line) => line.unmatched))}::bigint[]) amount, lateral (
      select payer_id from open_items where company_id = ${ctx.companyId} and remaining = amount
      limit ${sql.lit(MOST_BY_AMOUNT + 1)}) found
    order by payer_id`.execute(ctx.db);

  const since = addDays(lines.map(({ booked_on }) => booked_on).sort()[0] ?? ctx.today, -DAYS_BEFORE);
  const remittances = await loadRemittances(ctx, since);

  const found = [...invoices, ...remembered, ...people, ...contracts, ...amounts];
  const payers = await loadPayers(ctx, unique(found.map(({ payer_id }) => payer_id)), since);
  const payersOf = (rows: readonly { payer_id: PayerId }[] = []): Payer[] =>
    unique(rows.map(({ payer_id }) => present(payers.get(payer_id))));

  const byNumber = groupBy(invoices, ({ number }) => number);
  const byName = groupBy(remembered, ({ reading }) => reading);
  const byReading = groupBy(people, ({ reading }) => reading);
  const byCode = groupBy(contracts, ({ contract_no }) => contract_no);
  const byAmount = groupBy(amounts, ({ amount }) => amount);
  const peopleReading = (reading: string): Person[] =>
    Array.from(groupBy(byReading.get(reading) ?? [], ({ id }) => id).values(), (rows) => ({
      name: rows[0].name,
      payers: payersOf(rows),
    }));

  return (line) => {
    const alike = byAmount.get(line.unmatched) ?? [];
    return {
      numbers: textsOf(line)
        .flatMap(numbersIn)
        .flatMap((given) => payersOf(byNumber.get(given.number)).map((payer) => ({ ...given, payer }))),
      remembered: payersOf(byName.get(readingOf(line.payer_name))),
      people: peopleReading(readingOf(line.payer_name)),
      partlyNamed: partialReadingsOf(line.payer_name).flatMap(peopleReading),
      byContractNo: textsOf(line)
        .flatMap(codesIn)
        .flatMap((code) => payersOf(byCode.get(code))),
      byAmount: alike.length > MOST_BY_AMOUNT ? [] : payersOf(alike),
      fitsRemittance: remittances.some(
        ({ on, total }) => total === line.amount && isAbout(on, line.booked_on),
      ),
    };
  };
}
