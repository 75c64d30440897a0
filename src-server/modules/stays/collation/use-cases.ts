import { judgePair } from './judge-pair';
import { candidates } from './list-candidates';
import { merges } from './list-merges';
import { mergePeople } from './merge-people';
import { previewMerge } from './preview-merge';

export const collationUseCases = [...candidates, judgePair, previewMerge, mergePeople, ...merges];
