/** `/healthz` again, under `/api` so that every client can reach it. It answers even while a close holds the database. */
export const HEALTH_PATH = '/api/healthz';

/** How long a server may take over that before it counts as gone. */
export const HEALTH_PATIENCE_MS = 15_000;
