import { getDemoOutbox } from './read-demo-outbox';

export const outboxUseCases = [getDemoOutbox];
