import { useRef, useState, type Dispatch, type SetStateAction } from 'react';
import { isLost, useUnsaved } from '@renderer/entities/ward/unsaved-entries';
import { call, newIdempotencyKey } from '@renderer/platform/api';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { queryClient } from '@renderer/platform/queries';
import { useDraft, useKeepOnExpiry } from '@renderer/ui/form/drafts';
import { toast } from '@renderer/ui/toast';
import { saveSheet, type Sheet } from '@shared/api/distributions';
import { cellOf, without, type Entries, type Entry } from './entries';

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
  reasonError: string | undefined;
  save: (reason: string) => Promise<void>;
}

/** The entries of one ward and day. They stay until the server has taken them. */
export function useEntries(sheet: Sheet): Editing {
  const draft = useDraft(`${saveSheet.name} ${sheet.customer.id} ${sheet.ward_id ?? ''} ${sheet.date}`);
  const [entries, setEntries] = useState<Entries>(draft.values ?? {});
  const [refusal, setRefusal] = useState<{ error: unknown; sent: Entry[] } | null>(null);
  // While a save is out, its own news may arrive first, and must not look like a colleague's.
  const [sending, setSending] = useState<readonly Entry[]>([]);
  const attempt = useRef({ request: '', key: '', running: false });

  const all = Object.values(entries);
  const hasEdits = all.length > 0;
  useKeepOnExpiry(draft.key, () => (hasEdits ? entries : null));
  useUnsaved(hasEdits);

  const stranded = all.filter((entry) => !cellOf(sheet, entry));
  const placed = all.filter((entry) => !stranded.includes(entry));
  const clashing = placed.filter(
    (entry) => cellOf(sheet, entry)?.stamp !== entry.stamp && !sending.includes(entry),
  );
  const ready = placed.filter((entry) => !clashing.includes(entry));

  async function save(reason: string): Promise<void> {
    if (attempt.current.running || ready.length === 0) return;
    const input = { date: sheet.date, entries: ready.map(({ label, ...entry }) => entry), reason };
    // The same entries keep their key, so a retry of a save whose answer was lost gets that answer.
    const request = JSON.stringify(input);
    const key = request === attempt.current.request ? attempt.current.key : newIdempotencyKey();
    attempt.current = { request, key, running: true };
    setRefusal(null);
    setSending(ready);
    try {
      const { outcomes } = (await call(saveSheet, input, { idempotencyKey: key })).data;
      await queryClient.invalidateQueries();
      const taken = ready.filter((_, index) => outcomes[index] !== 'clashed');
      setEntries((current) => without(current, taken));
      setSending([]);
      attempt.current.request = '';
      if (taken.length < ready.length) toast('保存していない入力があります', 'warning');
      else
        toast(outcomes.includes('requested') ? '都度払いの品物は、本社に申請しました' : '配布を保存しました');
    } catch (error) {
      setRefusal({ error, sent: ready });
      if (isLost(error)) return;
      setSending([]);
      void queryClient.invalidateQueries();
    } finally {
      attempt.current.running = false;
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
    reasonError: reasonErrors?.join(' '),
    save,
  };
}
