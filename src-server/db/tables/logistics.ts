import type { ColumnType } from 'kysely';
import type { ChangeOf } from '@shared/api/stays/changes';
import type { Carrier, ShipmentStatus } from '@shared/enums/logistics';
import type { IsoDate } from '@shared/japanese/calendar';
import type { ContractId } from '../known';
import type { Identified, Versioned } from './columns';

/** An entry on the sheet that could be a parcel's goods. */
export interface Overlap {
  /** How many of the day's entry could be the parcel's. */
  count: number;
  /** Leaves the day without them. */
  change: ChangeOf<'set_distribution'>;
}

export interface LogisticsTables {
  shipments: Versioned & {
    contract_id: ContractId;
    shipment_no: string;
    status: ShipmentStatus;
    ordered_on: IsoDate;
    ordered_by: string;
    wanted_on: IsoDate | null;
    note: string | null;
    shipped_on: IsoDate | null;
    carrier: Carrier | null;
    tracking_no: string | null;
    received_on: IsoDate | null;
    received_by: string | null;
    /** `requested` if the change had to wait for head office. */
    replaced: ColumnType<(Overlap & { requested: boolean })[], never, string>;
    cancelled_on: IsoDate | null;
    cancel_reason: string | null;
  };
  shipment_items: Identified & {
    shipment_id: number;
    menu_id: number;
    spec_id: number | null;
    quantity: number;
  };
}
