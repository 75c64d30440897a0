import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { Notice } from '@renderer/ui/notice';
import type { Sheet } from '@shared/api/stays/distributions';
import { cellOf, keyOf, without, type Entry } from './entries';
import type { Editing } from './use-entries';

const MOST_NAMED = 4;

function listed(lines: readonly string[]): string {
  const rest = lines.length - MOST_NAMED;
  return [...lines.slice(0, MOST_NAMED), ...(rest > 0 ? [`ほか${rest}件`] : [])].join('\n');
}

/** Why entries are not saved. None is dropped until the person says so. */
export function EntryAlerts({ sheet, editing }: { sheet: Sheet; editing: Editing }): ReactElement {
  const { clashing, stranded, failures, lost, setEntries } = editing;
  const drop = (some: readonly Entry[]): void => setEntries((current) => without(current, some));

  const receivedFor = (entry: Entry): number => cellOf(sheet, entry)?.received ?? 0;
  /** Begun from nothing, and the cell cannot hold these same goods from a lost save or a shipment. */
  const isSeparate = (entry: Entry): boolean =>
    entry.stamp === null && !entry.unanswered?.length && receivedFor(entry) === 0;

  function keepOwn(quantityOf: (own: number, theirs: number) => number): void {
    const rebased = clashing.map((entry): [string, Entry] => {
      const { stamp = null, quantity = 0, received = 0 } = cellOf(sheet, entry) ?? {};
      return [
        keyOf(entry, entry),
        {
          ...entry,
          stamp,
          unanswered: [],
          quantity: Math.max(received, quantityOf(entry.quantity, quantity)),
        },
      ];
    });
    setEntries((current) => ({ ...current, ...Object.fromEntries(rebased) }));
  }

  return (
    <>
      {failures.length > 0 && (
        <Alert severity="error" sx={{ whiteSpace: 'pre-line' }}>
          {lost
            ? '保存を確認できませんでした。入力した内容は残っています。\n通信状況を確かめて、もう一度保存してください。二重には記録されません。'
            : `保存できませんでした。入力した内容は残っています。\n${listed(failures)}`}
        </Alert>
      )}
      {clashing.length > 0 && (
        <Notice
          actions={[
            { label: '記録済みの数にする', run: () => drop(clashing) },
            { label: '自分の数にする', run: () => keepOwn((own) => own) },
            // Only then may each figure be a round of its own.
            ...(clashing.every(isSeparate)
              ? [{ label: '合計する', run: () => keepOwn((own, theirs) => own + theirs) }]
              : []),
          ]}
        >
          {`ほかの人が先に記録しました。\n${listed(
            clashing.map(
              (entry) =>
                `${entry.label}：記録済み ${cellOf(sheet, entry)?.quantity ?? 0}${receivedFor(entry) > 0 ? `（うち受領 ${receivedFor(entry)}）` : ''}／自分 ${entry.quantity}`,
            ),
          )}`}
        </Notice>
      )}
      {stranded.length > 0 && (
        <Notice actions={[{ label: 'この入力を破棄', run: () => drop(stranded) }]}>
          {`移動・終了・契約の変更があったため、この表では保存できません。\n${listed(
            stranded.map(({ label, quantity }) => `${label}：${quantity}`),
          )}`}
        </Notice>
      )}
    </>
  );
}
