import { version } from '../../package.json';

export const VERSION = version;

/** The desktop app names its version in this, and the server its own in every answer. */
export const VERSION_HEADER = 'x-hiyori-version';

const seriesOf = (text: string): string => text.split('.', 2).join('.');

/** Only a patch release leaves the API and the screens alone, so two versions agree when they differ no further. */
export function olderSide(app: string, server: string): 'app' | 'server' | null {
  const order = seriesOf(app).localeCompare(seriesOf(server), 'en', { numeric: true });
  if (order === 0) return null;
  return order < 0 ? 'app' : 'server';
}
