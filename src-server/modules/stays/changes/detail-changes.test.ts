import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addDays, covers } from '@shared/japanese/calendar';
import { Refusal } from '@server/core/refusal';
import { applyChange } from './apply-change';
import { newDetail } from './detail-changes';

const [A, B, W, L] = [1, 2, 3, 4];
const menus = new Map(
  [A, B, W, L].map((id) => [id, { id, name: `${id}`, kind: id < W ? 'base' : 'option' }]),
);
const circumstances = { tariff: { menus }, today: '2026-12-01', byHeadOffice: true };
const DAYS = Array.from({ length: 12 }, (_, index) => addDays('2026-12-20', index));

const step = fc.record({
  what: fc.constantFrom('change', 'change', 'end'),
  menu_id: fc.constantFrom(A, B, W),
  day: fc.nat(DAYS.length - 2),
  spec_id: fc.constantFrom(1, 2),
  quantity: fc.constantFrom(1, 2),
});

/** The plan and the option on each day. */
const daysOf = ({ details }) =>
  ['base', 'option'].map((kind) =>
    DAYS.map((day) => {
      const row = details.find((each) => each.menu_id !== L && each.menu_kind === kind && covers(each, day));
      return row ? { menu_id: row.menu_id, spec_id: row.spec_id, quantity: row.quantity } : null;
    }),
  );

it('a change or an end holds for as long as the menu that it replaces would have, in any order of entry', () => {
  const agrees = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    let id = 0;
    const saved = (details) => details.map((detail) => ({ ...detail, id: detail.id ?? ++id }));
    const first = (menu_id) =>
      newDetail({ menus }, { menu_id, spec_id: 1, quantity: 1, start_on: DAYS[0], end_on: null });
    let stay = { process_status: 3, details: saved([A, W, L].map(first)), exclusions: [], distributions: [] };
    const model = daysOf(stay);

    for (const { what, day, ...goods } of steps) {
      const line = model[goods.menu_id === W ? 1 : 0];
      const was = line[day]?.menu_id;
      if (was === undefined || (what === 'end' && goods.menu_id !== W)) continue;
      const detail_id = stay.details.find(({ menu_id }) => menu_id === W).id;
      const change =
        what === 'end'
          ? { kind: 'end_detail', detail_id, end_on: DAYS[day], end_reason: 4 }
          : { kind: 'change_plan', start_on: DAYS[day], ...goods };
      try {
        const next = applyChange(stay, change, circumstances);
        stay = { ...next, details: saved(next.details) };
      } catch (error) {
        // Only a change to what there already is, which leaves the model as it was too.
        expect(error).toBeInstanceOf(Refusal);
      }
      for (let at = what === 'end' ? day + 1 : day; line[at]?.menu_id === was; at++)
        line[at] = what === 'end' ? null : goods;
      expect(daysOf(stay)).toEqual(model);
    }
  });
  fc.assert(agrees, { seed: 5, numRuns: 2_000 });
});

it('an end that is taken back restores what it cut off, though another menu has changed since', () => {
  const row = (menu_id, end_on = null) =>
    newDetail({ menus }, { menu_id, quantity: 1, start_on: DAYS[0], end_on });
  const after = (...changes) =>
    changes
      .reduce((stay, change) => applyChange(stay, change, circumstances), {
        process_status: 3,
        details: [row(A), row(W, DAYS[9]), row(L)],
        exclusions: [],
        distributions: [],
      })
      .details.map(({ menu_id, quantity, start_on, end_on }) => [menu_id, quantity, start_on, end_on])
      .sort();
  const from = (day, menu_id, quantity) => ({
    kind: 'change_plan',
    menu_id,
    quantity,
    spec_id: null,
    start_on: DAYS[day],
  });
  const [end, undo] = [{ kind: 'end', end_on: DAYS[5], end_reason: 1 }, { kind: 'cancel_end' }];

  expect(after(end, from(3, B, 1), undo)).toEqual(after(from(3, B, 1)));
  expect(after(from(8, B, 1), end, from(3, L, 2), undo)).toEqual(after(from(8, B, 1), from(3, L, 2)));
  expect(after(from(8, A, 2), end, from(3, B, 1), undo)).toEqual(after(from(3, B, 1)));
});
