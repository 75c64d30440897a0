// Our own data and four kinds of other people's, each with a row in every table that an endpoint can name.
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import { PaymentType, PriceType } from '@shared/enums/billing';
import { FAMILIES, HEAD_OFFICE, PARTNERS, Role, SIGNED_IN } from '@shared/enums/roles';
import { addMonths } from '@shared/japanese/calendar';
import { personKeys } from '../core/person-keys';
import { addBankRows } from './bank-rows';
import { addMessageRows } from './message-rows';
import { AGENT } from './store-notices';
import { openBooks } from './test-books';

/** Words that only head office may ever be sent. */
export const HEAD_OFFICE_SECRETS = ['ヒミツコウザ', '社内だけのメモ'];

export async function addParties(server) {
  const ours = await openBooks(server);
  const theirs = await openBooks(server, { name: '他社の印' });
  const { facility } = ours.company;
  // A sample application pays at a store.
  await ours.company.insert('store_settings', AGENT);
  const otherFacility = await ours.company.addFacility({ name: '他法人の印' });

  const parties = [
    await addParty(ours, '自分', facility.id, facility.east),
    await addParty(ours, '他家族の印', facility.id, facility.east),
    await addParty(ours, '他病棟の印', facility.id, facility.west),
    await addParty(ours, '他法人の印', otherFacility.id, otherFacility.east),
    await addParty(theirs, '他社の印', theirs.company.facility.id, theirs.company.facility.east),
  ];
  // So that the lists of duplicates and of consolidated invoices have a row of ours to filter.
  const billedToFacility = await ours.addStay(
    { A: ['2026-09-01', '2026-09-02'] },
    { payment_type: PaymentType.consolidated },
  );
  await server.db
    .updateTable('people')
    .set({ birthday: '1940-03-05' })
    .where('id', 'in', [parties[0].ids.people, billedToFacility.user_id])
    .execute();
  const sharers = [
    await addSharer(parties[0], '福祉事務所の印', 7),
    await addSharer(parties[0], 'きょうだいの印', 8, true),
  ];
  for (const books of [ours, theirs]) await books.close('2026-09');
  for (const books of [ours, theirs]) await books.moveTo('2026-11-05');
  for (const party of [...parties, ...sharers]) await addBills(server, party);
  for (const party of parties) await addBankRows(server, party);

  const [own, family, ward, customer, company] = parties;
  const personal = ['companies', 'customers', 'sections', 'wards', 'menus'];
  const accountOf = {
    [Role.CustomerGu]: { wardIds: [facility.east] },
    [Role.Contractor]: { person_id: own.ids.people },
  };
  const accounts = {};
  for (const role of SIGNED_IN) accounts[role] = await ours.company.addAccount(role, accountOf[role]);

  for (const { ids, books } of parties) {
    const account_id = ids === own.ids ? accounts[Role.Contractor].id : ids.accounts;
    const checkout = { account_id, key: randomUUID(), amount: 100, created_at: new Date(0) };
    ids.checkouts = (await books.company.insert('checkouts', checkout)).id;
  }

  const [office, sibling] = sharers.map((party) => ({
    ...party,
    shares: Object.keys(own.ids).filter((table) => !(table in party.ids)),
  }));
  return {
    own,
    accounts,
    office,
    /** She pays a share of our contract, and has an account for that alone. */
    sibling: {
      ...sibling,
      account: await ours.company.addAccount(Role.Contractor, { person_id: sibling.ids.people }),
    },

    /** Those whose data a role must not reach, less the tables that they rightly share with it. */
    strangersTo: (role) =>
      [
        { ...company, shares: [] },
        (PARTNERS.includes(role) || FAMILIES.includes(role)) && { ...customer, shares: ['companies'] },
        [Role.CustomerGu, Role.Contractor].includes(role) && { ...ward, shares: personal },
        FAMILIES.includes(role) && { ...family, shares: personal },
        ...(HEAD_OFFICE.includes(role) ? [] : [office, sibling]),
      ].filter(Boolean),
  };
}

/** A named payer with a share of a party's September. */
async function addSharer({ books, ids }, mark, rank, isPerson) {
  const { insert } = books.company;
  const named = { name: mark, kana: null };
  const person = isPerson && (await insert('people', { ...named, ...personKeys(named), code: `N${rank}` }));
  const payer = await insert('payers', {
    ...{
      code: `N${rank}`,
      payer_type: person ? 1 : 3,
      payment_type: 4,
      bill_recipient: 3,
      recipient_name: mark,
    },
    ...(person && { person_id: person.id }),
  });
  await insert('shares', {
    contract_id: ids.contracts,
    payer_id: payer.id,
    rank,
    start_on: '2026-09-01',
    end_on: '2026-09-30',
    percent: 20,
  });
  return { mark, books, ids: { payers: payer.id, ...(person && { people: person.id }) } };
}

async function addParty(books, mark, customer_id, ward_id) {
  const { insert, id: companies } = books.company;
  const idOf = async (table, row) => (await insert(table, row)).id;
  const contract = await books.addStay({}, { name: mark, customer_id, note: HEAD_OFFICE_SECRETS[1] });
  const contract_id = contract.id;

  const menu = {
    code: contract.contract_no,
    name: 'プラン',
    kind: 'base',
    price_type: PriceType.daily,
    tax_category: 'standard',
  };
  const name = `${mark}${contract_id}`;
  // All of a facility's staff and families rightly see its services and sizes, so those carry no ward's or family's mark.
  const goods = ['他家族の印', '他病棟の印'].includes(mark) ? `品目${contract_id}` : name;
  const services = await idOf('services', { name: goods });
  const types = await idOf('types', { name });
  const relation_id = await idOf('relations', { name });
  const menu_id = await idOf('menus', { ...menu, service_id: services, type_id: types });
  const customer_services = await idOf('customer_services', { customer_id, service_id: services });
  const customer_menus = await idOf('customer_menus', { customer_id, menu_id });
  const statement_id = await idOf('supplier_statements', {
    ...{ relation_id, relation_name: name, month: '2026-09', issued_on: '2026-10-05' },
    ...{ amount: 0, taxes: '[]', total: 0 },
  });
  await idOf('supplier_lines', {
    ...{ statement_id, customer_id, menu_id, month: '2026-09', price_type: 1, prorated: false },
    ...{ unit_cost: 1, tax_rate: 10, units: 0, amount: 0 },
  });
  const prices = await idOf('prices', {
    customer_id,
    menu_id,
    valid_from: '2026-04-01',
    unit_price: 500,
    tax_category: 'standard',
  });
  const account = { bank_code: '0001', branch_code: '001', account_type: 1, account_number: '1234567' };
  await insert('mandates', {
    payer_id: contract.payer_id,
    ...account,
    holder: HEAD_OFFICE_SECRETS[0],
    status: 'active',
  });

  const nurse = await books.company.addAccount(Role.CustomerGu, { name: mark, customer_id });
  const admin = await books.company.addAccount(Role.CompanySu);
  const token = { name: mark, access: 'read', token_hash: admin.login, ending: 'abcd' };
  const entry = { at: new Date(0), actor_name: mark, action: 'people.get', title: mark };
  await insert('audit_log', { ...entry, account_id: nurse.id, person_id: contract.user_id });

  // A likely duplicate and a transfer, so that their lists have something to filter.
  const twin = { name: mark, kana: null, postal_code: '0600001', address: '北一条西2-3' };
  await insert('people', { ...twin, ...personKeys(twin), code: `T${contract_id}` });
  const transfer = { from_contract_id: contract_id, to_contract_id: contract_id };
  await insert('transfers', { ...transfer, transferred_by: mark, transferred_at: new Date(0) });

  const start_on = '2026-09-01';
  const application = await books.addStay(
    {},
    { name: `${mark}の申込み`, kana: 'モウシコミ', customer_id, process_status: 1 },
  );
  await insert('contract_details', {
    contract_id: application.id,
    menu_id,
    menu_kind: 'base',
    quantity: 1,
    start_on,
  });
  await insert('placements', { contract_id: application.id, start_on, ward_id });
  const request = {
    change: { kind: 'end', end_on: '2026-09-20', end_reason: 1 },
    summary: mark,
    status: 'pending',
    origin: 'facility',
  };
  const specs = await idOf('specs', { name: goods, type_id: types, position: 1 });
  const shipments = await idOf('shipments', {
    ...{ contract_id, shipment_no: `S${contract_id}`, status: 'shipped', note: mark },
    ...{ ordered_on: start_on, ordered_by: mark, shipped_on: start_on, carrier: 'own' },
  });
  const notices = await idOf('notices', {
    ...{ kind: 'one_off', channel: 'sms', body: mark },
    ...{ send_at: new Date('2099-01-01'), scheduled_by: mark },
  });
  const ids = {
    companies,
    company_masters: await idOf('company_masters', {
      name,
      tax_basis: 'inclusive',
      rounding: 'down',
      in_use: false,
    }),
    units: await idOf('units', { name }),
    types,
    specs,
    services,
    relations: relation_id,
    sections: await idOf('sections', { name, customer_id }),
    accounts: nurse.id,
    approvals: await idOf('approvals', {
      ...{
        kind: 'refund',
        payer_id: contract.payer_id,
        amount: 100,
        detail: mark,
        action: 'ledger.recordRefund',
        input: {},
      },
      ...{ account_id: admin.id, asked_by: mark, asked_at: new Date(0), status: 'waiting' },
    }),
    store_payments: await idOf('store_payments', {
      ...{ barcode: String(contract_id).padStart(44, '0'), paid_on: start_on, paid_at: '09:00', amount: 100 },
      ...{ chain_code: '1', chain_name: mark, store_code: '1' },
      ...{ correction: false, provisional: true, confirmed: false, cancelled: false },
    }),
    commission_statements: await idOf('commission_statements', {
      ...{
        customer_id,
        month: `${2000 + contract_id}-01`,
        issued_on: start_on,
        customer_name: '法人',
        amount: 0,
      },
      ...{ issuer: { name: '運営' }, rounding: 'down', lines: '[]' },
    }),
    print_files: await idOf('print_files', {
      ...{ month: '2026-09', number: contract_id, run: 1, invoice_count: 0, envelope_count: 0 },
      ...{ planned_on: start_on, fetch_count: 1, fetched_at: new Date(0) },
    }),
    reminders: await idOf('reminders', {
      ...{ payer_id: contract.payer_id, run_id: contract_id, stage: 1, channel: 'sms', amount: 100 },
      ...{ sent_on: start_on, sent_by: mark, debt_keys: sql`'{}'`, recipient_name: mark, text: mark },
      ...{ stage_name: mark, pay_by: start_on },
    }),
    letter_files: await idOf('letter_files', {
      form: 'csv',
      unattended: false,
      made_at: new Date(),
      made_by: mark,
      state: 'unconfirmed',
    }),
    import_mappings: await idOf('import_mappings', {
      ...{ signature: `${contract_id}`, name: mark, kind: 'contracts', columns: '{}', values: '{}' },
      ...{ saved_at: new Date(), saved_by: mark },
    }),
    relatives: await idOf('relatives', {
      contract_id,
      invited_by: contract.user_id,
      name: mark,
      mobile: '09099990000',
      expires_at: new Date(0),
    }),
    api_tokens: await idOf('api_tokens', {
      ...token,
      account_id: admin.id,
      created_at: new Date(0),
      expires_at: new Date(0),
    }),
    customers: customer_id,
    wards: ward_id,
    menus: menu_id,
    customer_services,
    customer_menus,
    prices,
    entry_codes: await idOf('entry_codes', {
      customer_id,
      code: sql`new_entry_code()`,
      retired_at: new Date(0),
    }),
    cost_prices: await idOf('cost_prices', {
      customer_id,
      menu_id,
      relation_id,
      valid_from: '2027-01-01',
      unit_cost: 1,
      tax_category: 'standard',
    }),
    supplier_statements: statement_id,
    commission_rules: await idOf('commission_rules', {
      customer_id,
      from_month: addMonths('2027-01', contract_id),
      kind: 'none',
    }),
    facility_terms: await idOf('facility_terms', {
      customer_id,
      from_month: addMonths('2027-01', contract_id),
    }),
    people: contract.user_id,
    contracts: contract_id,
    payers: contract.payer_id,
    contract_details: await idOf('contract_details', {
      contract_id,
      menu_id,
      menu_kind: 'base',
      quantity: 1,
      start_on,
      end_on: '2026-10-31',
      end_reason: 4,
    }),
    census_differences: await idOf('census_differences', {
      customer_id,
      contract_id,
      kind: 'left',
      key: start_on,
    }),
    ward_entries: await idOf('ward_entries', {
      ...{
        customer_id,
        contract_id,
        ward_id,
        label: '外泊',
        summary: mark,
        before: {},
        after: {},
        undone: true,
      },
      ...{ by_head_office: false, entered_by: mark, entered_at: new Date('2026-11-05') },
    }),
    shares: await idOf('shares', {
      contract_id,
      payer_id: await idOf('payers', {
        code: `S${contract_id}`,
        payer_type: 3,
        payment_type: 4,
        bill_recipient: 3,
        recipient_name: HEAD_OFFICE_SECRETS[0],
      }),
      rank: 9,
      start_on: '2026-12-01',
      percent: 50,
    }),
    deposits: await idOf('deposits', {
      contract_id,
      payer_id: contract.payer_id,
      amount: 100,
      entry_on: '2026-10-01',
      booked_on: '2026-10-01',
      method: 5,
      note: HEAD_OFFICE_SECRETS[0],
      entered_by: '本社',
    }),
    extras: await idOf('extras', {
      contract_id,
      charged_on: '2026-12-01',
      name: mark,
      amount: 100,
      tax_category: 'standard',
      reason: HEAD_OFFICE_SECRETS[0],
    }),
    placements: await idOf('placements', { contract_id, start_on, ward_id }),
    exclusions: await idOf('exclusions', { contract_id, start_on: '2026-10-03', reason: 1, note: mark }),
    distributions: await idOf('distributions', {
      contract_id,
      menu_id,
      distributed_on: start_on,
      quantity: 1,
    }),
    notices,
    notice_deliveries: await idOf('notice_deliveries', {
      notice_id: notices,
      customer_id,
      name: mark,
      topic: mark,
      skipped: 'no_address',
    }),
    shipments,
    shipment_items: await idOf('shipment_items', {
      shipment_id: shipments,
      menu_id,
      spec_id: specs,
      quantity: 1,
    }),
    change_requests: await idOf('change_requests', {
      contract_id,
      ...request,
      requested_by: mark,
      requested_at: new Date(0),
    }),
  };
  await addMessageRows(books, mark, ids);
  return { mark, ids, books };
}

async function addBills({ db }, { ids, books }) {
  const invoice = await db
    .selectFrom('invoices')
    .select('id')
    .where('payer_id', '=', ids.payers)
    .executeTakeFirstOrThrow();
  const payment = await books.pay({ payer_id: ids.payers }, 100, { method: PaymentType.cash });
  Object.assign(ids, { invoices: invoice.id, ledger_entries: payment.id });
}
