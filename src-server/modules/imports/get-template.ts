import { ImportKind } from '@shared/api/imports/mappings';
import * as api from '@shared/api/imports/imports';
import { present } from '@shared/kit/collections';
import { csvOf } from '../../core/csv';
import { implement } from '../../core/use-case';
import { KINDS } from './kinds/all-kinds';

/** Only the headings: a row of examples that someone forgot to remove would be billed. */
export const getImportTemplate = implement(api.getImportTemplate, (_ctx, { kind }) => {
  const { columns } = present(KINDS.find(({ name }) => name === kind));
  const headings = Object.fromEntries(Object.values(columns).map(({ heading }) => [heading, () => null]));
  return { filename: `${ImportKind.labelOf(kind)}_ひな形.csv`, body: csvOf(headings, []) };
});
