import iconv from 'iconv-lite';
import {
  getDebitFile,
  DEBIT_DEFAULTS,
  requestDebits,
  saveDebitSettings,
} from '@shared/api/collection/debits';
import { importPaymentFiles } from '@shared/api/imports/imports';
import { PaymentType } from '@shared/enums/billing';

export { debitResultOf, transferFileOf } from '../demo/bank-files';

export const COLLECTOR = {
  ...DEBIT_DEFAULTS,
  collector_code: '0012345678',
  collector_name: 'カ)ヒヨリシヨウジ',
  bank_code: '0001',
  branch_code: '001',
  account_number: '7654321',
};

/** A statement as net banking saves it. */
export const statementOf = (lines, encoding = 'cp932') =>
  iconv.encode(
    [
      '日付,摘要,摘要内容,支払い金額,預かり金額,差引残高',
      ...lines.map(({ on, name, amount, balance = '' }) => {
        const yen = `"${Math.abs(amount).toLocaleString('en')}"`;
        return `${on.replaceAll('-', '/')},振込,${name},${amount < 0 ? `${yen},` : `,${yen}`},${balance}`;
      }),
    ].join('\r\n'),
    encoding,
  );

/** The dealings with its bank of a company from `openBooks`. */
export function bankOf(books) {
  const upload = (files) => files.map((bytes, index) => ({ name: `bank${index + 1}.txt`, bytes }));
  return {
    setUp: (settings) => books.admin.call(saveDebitSettings, { ...COLLECTOR, ...settings }),
    /** A stay that pays by debit. With null for `mandate`, it has no account yet. */
    async addDebitStay(uses, mandate = {}, fields = {}) {
      const stay = await books.addStay(uses, { payment_type: PaymentType.debit, ...fields });
      const account = { bank_code: '0005', branch_code: '123', account_type: 1, account_number: '1234567' };
      const usual = { payer_id: stay.payer_id, ...account, holder: 'サトウ ハナコ', status: 'active' };
      if (mandate) await books.company.insert('mandates', { ...usual, ...mandate });
      return stay;
    },
    async request(month, debit_on, more) {
      const { id } = await books.admin.data(requestDebits, { month, debit_on, ...more });
      return { id, file: await books.admin.call(getDebitFile, { id }) };
    },
    takeIn: (...files) => books.admin.data(importPaymentFiles, { files: upload(files) }),
    check: (...files) => books.admin.data(importPaymentFiles, { files: upload(files), dry_run: true }),
    send: (...files) => books.admin.send(importPaymentFiles, { files: upload(files) }),
  };
}
