import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { bankLines } from '@shared/api/collection/bank-transfers';
import { chatThreads } from '@shared/api/messages/chat';
import { inquiries } from '@shared/api/messages/inquiries';
import { getUndelivered } from '@shared/api/collection/mailing';
import { deliveries } from '@shared/api/messages/notices';
import type { Dashboard } from '@shared/api/reports/reports';
import { shipments } from '@shared/api/stays/shipments';
import { storePayments } from '@shared/api/collection/store';
import { signOffs, SignState } from '@shared/api/stays/usage';
import { figureLinks, waitingLinks } from '@shared/screens/dashboard-links';
import { Age } from '@shared/enums/arrears';
import { BankLineState } from '@shared/enums/bank-transfers';
import { ThreadState } from '@shared/enums/chat';
import { Attention } from '@shared/enums/contracts';
import { ShipmentStatus } from '@shared/enums/logistics';
import { DeliveryResult } from '@shared/enums/notices';
import { StorePaymentStatus } from '@shared/enums/store';
import { formatMonth, formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { ApprovalStatus } from '@shared/enums/approvals';
import { approvals } from '@shared/api/office/approvals';
import { monthLabel } from './bar-links';
import { ListTile } from './list-tile';
import { ReminderTiles } from './reminder-tiles';
import { CountTile, Tile, Tiles } from './tile';
import { mandates } from '@shared/api/collection/debits';
import { MandateWork } from '@shared/enums/debits';

export function Waiting({ dashboard: { waiting, books } }: { dashboard: Dashboard }): ReactElement {
  const links = waitingLinks(books !== undefined);
  const tile = (name: keyof typeof waiting, label: string, calm = false): ReactElement => (
    <CountTile label={label} count={waiting[name]} to={links[name]} calm={calm} />
  );
  // What waits for head office is news to a facility, and not its work.
  const elsewhere = books === undefined;
  const undelivered = useApi(getUndelivered, books ? {} : null, { quiet: true, live: 'notices' }).data?.data;
  return (
    <Tiles title="対応待ち">
      {books?.month_to_close && (
        <>
          <Tile
            urgent
            label="締めていない月"
            value={formatMonth(books.month_to_close)}
            to={pathTo('billing')}
          />
          <ListTile
            label={`${monthLabel(books.month_to_close)}分が未確認の法人`}
            list={signOffs}
            screen="usageStatus"
            filters={{ month: books.month_to_close, state: SignState.unsigned }}
          />
        </>
      )}
      {elsewhere && tile('returned', '差戻しの申込み')}
      {tile('requests', Attention.labelOf(Attention.request))}
      {tile('absences', Attention.labelOf(Attention.absence))}
      {tile('applications', Attention.labelOf(Attention.application), elsewhere)}
      {tile('contract_ends', Attention.labelOf(Attention.end), elsewhere)}
      {waiting.detail_ends > 0 && tile('detail_ends', '明細の終了確認', elsewhere)}
      {books && (
        <CountTile
          label="期限を過ぎた未収金"
          count={books.overdue.count}
          note={`未入金 ${formatYen(books.overdue.amount)}`}
          to={figureLinks.arrears(Age.overdue)}
        />
      )}
      {books && <ReminderTiles />}
      {books && books.debit_results > 0 && (
        <CountTile label="結果が未取込の口座振替" count={books.debit_results} to={pathTo('debits')} />
      )}
      <ListTile
        hidesZero
        label="発送する振替依頼書"
        list={mandates}
        screen="debits"
        filters={{ tab: 'mandates', work: MandateWork.toPost }}
      />
      <ListTile
        hidesZero
        label="滞っている振替手続き"
        list={mandates}
        screen="debits"
        filters={{ tab: 'mandates', work: MandateWork.stalled }}
      />
      <ListTile
        hidesZero
        label="返金・値引きなどの承認"
        list={approvals}
        screen="payments"
        filters={{ tab: 'approvals', status: ApprovalStatus.waiting }}
      />
      <ListTile
        label="消込待ちの振込"
        list={bankLines}
        screen="payments"
        filters={{ state: BankLineState.waiting }}
      />
      <ListTile
        label="要確認のコンビニ収納"
        list={storePayments}
        screen="payments"
        filters={{ tab: 'store', status: StorePaymentStatus.waiting }}
      />
      <ListTile
        label={books ? '未完了の注文' : '受領待ちの注文'}
        list={shipments}
        screen="shipments"
        filters={books ? { open: true } : { status: ShipmentStatus.shipped }}
        live="shipments"
      />
      <ListTile
        label="未読のチャット"
        list={chatThreads}
        screen={books ? 'companychat' : 'customerchat'}
        filters={{ state: ThreadState.unread }}
        live="chat"
      />
      <ListTile
        label="期限を過ぎた問い合わせ"
        list={inquiries}
        screen="restoinquiries"
        filters={{ overdue: true }}
      />
      <ListTile
        label="送信に失敗した通知"
        list={deliveries}
        screen="notificationrevres"
        filters={{ tab: 'results', result: DeliveryResult.failed }}
        live="notices"
      />
      {undelivered?.map(({ month, count }) => (
        <CountTile
          key={month}
          label={`${monthLabel(month)}分の郵送待ち`}
          note="通知の不達、カードの決済不能"
          count={count}
          to={pathTo('billing', { tab: 'print', month })}
        />
      ))}
    </Tiles>
  );
}
