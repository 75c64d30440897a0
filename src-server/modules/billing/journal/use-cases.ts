import { exportJournal } from './export-journal';

export const journalUseCases = [exportJournal];
