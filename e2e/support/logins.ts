export const PASSWORD = 'hiyori-demo-pass';

/** The demo's accounts by role. An office has only the first. */
export const LOGINS = {
  10: { type: 'company', login: 'syscon@example.test' },
  20: { type: 'company', login: 'admin@example.test' },
  25: { type: 'company', login: 'staff@example.test' },
  30: { type: 'customer', login: 'partner-admin@example.test' },
  35: { type: 'customer', login: 'partner@example.test' },
  40: { type: 'user', login: '09000000001' },
};
