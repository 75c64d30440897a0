import { sql } from 'kysely';
import type { BankLine } from '@shared/api/bank-transfers';
import { groupBy, present, unique } from '@shared/collections';
import type { Context } from '../../core/context';
import { isAnyOf } from '../../db/bulk';
import { stands } from './line-state';
import { loadPayers, type Payer } from './load-payers';
import { codesIn, numbersIn, partialReadingsOf, readingOf } from './payer-name';

/** An amount that more debts than this share says nothing of who paid. */
const MOST_BY_AMOUNT = 3;

/** Whom a line may be from, by each thing that it says. */
export interface Clues {
  numbers: { number: number; asPrinted: boolean; payer: Payer }[];
  remembered: Payer[];
  /** For each person with the line's reading, the payers of their contracts. */
  people: Person[];
  partlyNamed: Person[];
  byContractNo: Payer[];
  byAmount: Payer[];
}

export interface Person {
  name: string;
  payers: Payer[];
}

const textsOf = ({ payer_name, memo }: BankLine): string[] => [payer_name, memo];
const bankReading = sql<string>`translate(people.kana_key, 'ァィゥェォッャュョヮ', 'アイウエオツヤユヨワ')`;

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
  const { rows: people } = await sql<{ id: number; name: string; reading: string; payer_id: number }>`
    select people.id, people.name, ${bankReading} reading, payers.id payer_id
    from people, lateral (
      select id from contracts where user_id = people.id
      union select id from contracts where contractor_user_id = people.id) theirs
    join payers on payers.contract_id = theirs.id
    where people.company_id = ${ctx.companyId} and ${bankReading} = any(${readings})
    order by people.id, payers.id`.execute(ctx.db);
  const contracts = await ctx
    .from('contracts')
    .innerJoin('payers', 'payers.contract_id', 'contracts.id')
    .select(['contract_no', 'payers.id as payer_id'])
    .where(isAnyOf('contract_no', texts.flatMap(codesIn)))
    .execute();
  const { rows: amounts } = await sql<{ amount: number; payer_id: number }>`
    select amount, payer_id from unnest(${unique(lines.map((line) => line.unmatched))}::bigint[]) amount, lateral (
      select payer_id from open_items where company_id = ${ctx.companyId} and remaining = amount
      limit ${sql.lit(MOST_BY_AMOUNT + 1)}) found
    order by payer_id`.execute(ctx.db);

  const found = [...invoices, ...remembered, ...people, ...contracts, ...amounts];
  const payers = await loadPayers(ctx, unique(found.map(({ payer_id }) => payer_id)));
  const payersOf = (rows: readonly { payer_id: number }[] = []): Payer[] =>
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
    };
  };
}
