import { undoEntry } from './entries';
import { getBoard, getRooms } from './get-board';

export const wardsUseCases = [getBoard, getRooms, undoEntry];
