import { shipments } from '@shared/api/stays/shipments';

const recordFilter = shipments.query.pick({
  shipment_id: true,
  contract_id: true,
  status: true,
  from: true,
  to: true,
});

/** The filters in `?record=`, or null if it cannot be read. Other keys are ignored, so a whole row may be given. */
export function readRecord(text: string | null): Record<string, string | number> | null {
  try {
    const given = Object.entries(recordFilter.parse(JSON.parse(text ?? '{}')));
    return Object.fromEntries(given.flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
  } catch {
    return null;
  }
}
