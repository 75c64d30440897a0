import * as z from 'zod';
import { HEAD_OFFICE } from '../../enums/roles';
import { download, endpoint } from '../kit/endpoint';
import * as field from '../kit/fields';

export const exportJournal = endpoint({
  name: 'journal.export',
  title: '仕訳を出力',
  method: 'GET',
  path: '/api/journal/export',
  who: HEAD_OFFICE,
  input: z.object({ from: field.date, to: field.date }),
  output: download('text/csv; charset=utf-8'),
});
