import type { ShipmentProgress } from '../api/stays/shipments';

/** Such as 室内履き 24〜25.5cm 1足. */
export function describeItem({
  menu_name,
  spec_name,
  quantity,
  unit,
}: ShipmentProgress['items'][number]): string {
  return [menu_name, spec_name, unit === null ? `×${quantity}` : `${quantity}${unit}`]
    .filter(Boolean)
    .join(' ');
}
