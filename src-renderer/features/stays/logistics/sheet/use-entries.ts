import { useRef, useState, type Dispatch, type SetStateAction } from 'react';
import { isLost, useUnsaved } from '@renderer/entities/ward/unsaved-entries';
import { call } from '@renderer/platform/api';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { queryClient } from '@renderer/platform/queries';
import { useDraft, useKeepOnExpiry } from '@renderer/ui/form/drafts';
import { toast } from '@renderer/ui/toast';
import { saveSheet, type Sheet } from '@shared/api/stays/distributions';
import { present, unique } from '@shared/kit/collections';
import { clashes, stampOf, type Handed } from '@shared/rules/sheet-cell';
import { cellOf, keyOf, without, type Entries, type Entry } from './entries';

export interface Editing {
  entries: Entries;
  setEntries: Dispatch<SetStateAction<Entries>>;
  /** Those that a save would send. */
  ready: Entry[];
  /** A colleague has changed the cell since the entry was begun. */
  clashing: Entry[];
  /** The user has left the ward, or the goods the contract. */
  stranded: Entry[];
  failures: string[];
  /** The last save had no answer, and may have been recorded. */
  lost: boolean;
  reasonError: string | undefined;
  save: (reason: string) => Promise<void>;
}

const isSame = (a: Handed, b: Handed): boolean => a.quantity === b.quantity && a.spec_id === b.spec_id;

/** The entries of one ward and day. They stay until the server has taken them. */
export function useEntries(sheet: Sheet): Editing {
  const draft = useDraft(`${saveSheet.name} ${sheet.customer.id} ${sheet.ward_id ?? ''} ${sheet.date}`);
  const [entries, setEntries] = useState<Entries>(draft.values ?? {});
  const [refusal, setRefusal] = useState<{ error: unknown; sent: Entry[] } | null>(null);
  const running = useRef(false);

  const all = Object.values(entries);
  const hasEdits = all.length > 0;
  useKeepOnExpiry(draft.key, () => (hasEdits ? entries : null));
  useUnsaved(hasEdits);

  const stranded = all.filter((entry) => !cellOf(sheet, entry));
  const placed = all.filter((entry) => !stranded.includes(entry));
  const clashing = placed.filter((entry) => clashes(present(cellOf(sheet, entry)), entry));
  const ready = placed.filter((entry) => !clashing.includes(entry));

  /** Gives each of some entries, as it is by now, a new value or none. */
  function update(some: readonly Entry[], next: (now: Entry, then: Entry) => Entry | null): void {
    setEntries((current) => {
      const changed = some.flatMap((then) => {
        const now = current[keyOf(then, then)];
        const entry = now && next(now, then);
        return entry ? [[keyOf(entry, entry), entry] as const] : [];
      });
      return { ...without(current, some), ...Object.fromEntries(changed) };
    });
  }
  const asNeverSent = (now: Entry, { unanswered }: Entry): Entry => ({ ...now, unanswered });

  async function save(reason: string): Promise<void> {
    if (running.current || ready.length === 0) return;
    running.current = true;
    setRefusal(null);
    // A save's own news may arrive before its answer, or without one, and must not look like a colleague's.
    update(ready, (now, then) => {
      const sent = stampOf(then, cellOf(sheet, then)?.received ?? 0);
      return { ...now, unanswered: unique([...(then.unanswered ?? []), sent]) };
    });
    try {
      const input = { date: sheet.date, entries: ready.map(({ label, ...entry }) => entry), reason };
      const { outcomes } = (await call(saveSheet, input)).data;
      await queryClient.invalidateQueries();
      const left = ready.filter((_, index) => outcomes[index] === 'clashed');
      update(ready, (now, then) =>
        left.includes(then) ? asNeverSent(now, then) : isSame(now, then) ? null : now,
      );
      if (left.length > 0) toast('保存していない入力があります', 'warning');
      else
        toast(outcomes.includes('requested') ? '都度払いの品物は、本社に申請しました' : '配布を保存しました');
    } catch (error) {
      setRefusal({ error, sent: ready });
      if (isLost(error)) return;
      update(ready, asNeverSent);
      void queryClient.invalidateQueries();
    } finally {
      running.current = false;
    }
  }

  const { reason: reasonErrors, ...others } = refusal?.error instanceof ApiError ? refusal.error.errors : {};
  const causes = Object.entries(others).map(([field, messages]) =>
    [refusal?.sent[Number(field.split('.')[1])]?.label, messages.join(' ')].filter(Boolean).join('：'),
  );
  const explained = refusal === null || causes.length > 0 || reasonErrors !== undefined;
  const failures = !hasEdits ? [] : explained ? causes : [messageOf(refusal.error)];
  return {
    entries,
    setEntries,
    ready,
    clashing,
    stranded,
    failures,
    lost: refusal !== null && isLost(refusal.error),
    reasonError: reasonErrors?.join(' '),
    save,
  };
}
