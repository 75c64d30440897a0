import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { MAX_QUANTITY } from '@shared/api/stays/contracts';
import type { SheetCell } from '@shared/api/stays/distributions';
import { toHalfWidth } from '@shared/japanese/text';
import type { Handed } from '@shared/rules/sheet-cell';
import { storedIn, type Entry, type SheetMenu } from './entries';

interface StepperProps {
  userName: string;
  menu: SheetMenu;
  /** It shares its cell, as when the plan was changed after the day's set was handed out. */
  named: boolean;
  cell: SheetCell;
  entry: Entry | undefined;
  onChange: (values: Partial<Handed>) => void;
}

const STEPS: Record<string, number> = { '+': 1, '-': -1 };

export function PlanName({ menu: { name } }: { menu: SheetMenu }): ReactElement {
  return (
    <div className="note plan" title={name}>
      {name}
    </div>
  );
}

/** One cell. Plain elements, styled by the grid, since a ward has hundreds. */
export function Stepper({ userName, menu, named, cell, entry, onChange }: StepperProps): ReactElement {
  const { quantity, spec_id } = entry ?? storedIn(cell);
  const label = `${userName} ${menu.name}`;
  // The 1 of 12 may be below the received goods, and must stay while the 2 is typed.
  const [tooFew, setTooFew] = useState<string | null>(null);
  function set(value: number, typed: string | null = null): void {
    setTooFew(value < cell.received ? typed : null);
    onChange({ quantity: Math.min(MAX_QUANTITY, Math.max(cell.received, value)) });
  }
  const sizes = menu.specs.filter(({ id, retired }) => !retired || id === spec_id);
  const picksSize = quantity > cell.received && sizes.length > 0;
  const notes = [
    cell.planned > 0 && `予定${cell.planned}`,
    !picksSize && sizes.find(({ id }) => id === spec_id)?.name,
    cell.received > 0 && `うち受領${cell.received}`,
    cell.fixed > 0 && `ほかに${cell.fixed}`,
    cell.declined !== null && !entry && `申請${cell.declined}は却下`,
    cell.requested !== null && !entry && '申請中',
  ].filter(Boolean);

  function stepByKey(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    set(quantity + step);
  }

  function type(text: string): void {
    const digits = toHalfWidth(text);
    if (/^\d{0,3}$/.test(digits)) set(Number(digits), digits);
  }

  return (
    <>
      {named && <PlanName menu={menu} />}
      <div className="stepper" data-state={entry ? 'edited' : quantity > 0 ? 'saved' : 'empty'}>
        <button
          type="button"
          tabIndex={-1}
          aria-label={`${label}を減らす`}
          disabled={quantity <= cell.received}
          onClick={() => set(quantity - 1)}
        >
          −
        </button>
        <input
          aria-label={label}
          inputMode="numeric"
          autoComplete="off"
          placeholder="0"
          value={tooFew ?? (quantity === 0 ? '' : quantity)}
          onBlur={() => setTooFew(null)}
          onFocus={({ target }) => target.select()}
          onKeyDown={stepByKey}
          onChange={({ target }) => type(target.value)}
        />
        <button type="button" tabIndex={-1} aria-label={`${label}を増やす`} onClick={() => set(quantity + 1)}>
          ＋
        </button>
      </div>
      <div className="under">
        {notes.length > 0 && <span>{notes.join('・')}</span>}
        {picksSize && (
          <select
            aria-label={`${label}の規格`}
            value={spec_id ?? ''}
            onChange={({ target }) => onChange({ spec_id: Number(target.value) || null })}
          >
            <option value="">指定なし</option>
            {sizes.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
    </>
  );
}
