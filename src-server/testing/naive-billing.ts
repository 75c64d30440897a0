// The billing rules again, as plainly and slowly as they can be written. It shares no code with the product.
const TABLES = [
  'contracts',
  'contract_details',
  'exclusions',
  'distributions',
  'menus',
  'prices',
  'tax_rates',
  'customers',
];
const [DAILY, MONTHLY, PER_PIECE, ACCEPTED, CONSOLIDATED] = [1, 2, 3, 3, 6];

const within = (row, date) => row.start_on <= date && date <= (row.end_on ?? '9999');
const inForce = (rows, date) =>
  rows
    .filter((row) => row.valid_from <= date)
    .sort((a, b) => a.valid_from.localeCompare(b.valid_from))
    .at(-1);

function daysIn(month) {
  const days = Array.from({ length: 31 }, (_, index) => `${month}-${String(index + 1).padStart(2, '0')}`);
  return days.filter((date) => new Date(date).toISOString().startsWith(date));
}

/** What a contract owes for a month, by "contract month menu rate". */
function owed(data, contract, month) {
  const amounts = new Map();
  if (contract.process_status !== ACCEPTED) return amounts;
  const own = (rows) => rows.filter((row) => row.contract_id === contract.id);
  const typeOf = ({ menu_id }) => data.menus.find(({ id }) => id === menu_id).price_type;
  const chargedMonthly = new Set();

  function charge({ menu_id, quantity }, date) {
    const price = inForce(
      data.prices.filter((row) => row.customer_id === contract.customer_id && row.menu_id === menu_id),
      date,
    );
    const { rate } = inForce(
      data.tax_rates.filter((row) => row.category === price.tax_category),
      date,
    );
    const key = `${contract.contract_no} ${month} ${menu_id} ${rate}`;
    amounts.set(key, (amounts.get(key) ?? 0) + price.unit_price * quantity);
  }

  for (const date of daysIn(month)) {
    for (const handOut of own(data.distributions)) {
      if (handOut.distributed_on === date && typeOf(handOut) === PER_PIECE) charge(handOut, date);
    }
    if (own(data.exclusions).some((exclusion) => within(exclusion, date))) continue;
    for (const detail of own(data.contract_details).filter((row) => within(row, date))) {
      if (typeOf(detail) === DAILY || (typeOf(detail) === MONTHLY && !chargedMonthly.has(detail.menu_id)))
        charge(detail, date);
      chargedMonthly.add(detail.menu_id);
    }
  }
  return amounts;
}

function withTax(amounts, { tax_basis, rounding }) {
  const rateOf = (key) => Number(key.split(' ').at(-1));
  const taxes = [...new Set(Object.keys(amounts).map(rateOf))]
    .sort((a, b) => b - a)
    .map((rate) => {
      const subtotal = Object.entries(amounts).reduce(
        (total, [key, amount]) => total + (rateOf(key) === rate ? amount : 0),
        0,
      );
      const [top, bottom] = [
        BigInt(Math.abs(subtotal) * rate),
        BigInt(tax_basis === 'inclusive' ? 100 + rate : 100),
      ];
      const magnitude = {
        down: top / bottom,
        up: (top + bottom - 1n) / bottom,
        'half-up': (2n * top + bottom) / (2n * bottom),
      }[rounding];
      return { rate, subtotal, tax: Number(subtotal < 0 ? -magnitude : magnitude) };
    });
  return {
    amounts,
    taxes,
    total: taxes.reduce(
      (total, { subtotal, tax }) => total + subtotal + (tax_basis === 'inclusive' ? 0 : tax),
      0,
    ),
  };
}

/** Returns a function that closes the model's next month, and gives the invoices that it expects by payer. */
export function naiveBilling(db, companyId, setting) {
  const closed = [];
  const billed = new Map();
  const payers = new Map();

  return async function close(closing) {
    const data = {};
    for (const table of TABLES)
      data[table] = await db.selectFrom(table).selectAll().where('company_id', '=', companyId).execute();
    closed.push(closing);
    const invoices = {};

    for (const contract of data.contracts) {
      const facility = data.customers.find(({ id }) => id === contract.customer_id);
      const payerNow = contract.payment_type === CONSOLIDATED ? `@${facility.code}` : contract.contract_no;
      const known = new Map([...payers].filter(([key]) => key.startsWith(`${contract.contract_no} `)));
      // A month in which the contract was not yet accepted, or was cancelled, keeps the payer before it.
      let payer;

      for (const month of closed) {
        const prefix = `${contract.contract_no} ${month} `;
        payer = month === closing ? payerNow : (known.get(prefix) ?? payer);
        if (month === closing && contract.process_status === ACCEPTED) payers.set(prefix, payerNow);

        const now = owed(data, contract, month);
        for (const key of new Set([
          ...now.keys(),
          ...[...billed.keys()].filter((each) => each.startsWith(prefix)),
        ])) {
          const difference = (now.get(key) ?? 0) - (billed.get(key) ?? 0);
          if (difference === 0) continue;
          (invoices[payer ?? payerNow] ??= {})[key] = difference;
          payers.set(prefix, payer ?? payerNow);
          billed.set(key, now.get(key) ?? 0);
        }
      }
    }
    return Object.fromEntries(
      Object.entries(invoices).map(([payer, amounts]) => [payer, withTax(amounts, setting)]),
    );
  };
}
