import { discardHeld, getHolds, releaseHeld } from './holds';
import { getDemoOutbox } from './read-demo-outbox';

export const outboxUseCases = [getDemoOutbox, getHolds, releaseHeld, discardHeld];
