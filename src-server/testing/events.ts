import { expect } from 'vitest';
import { SIGNED_IN } from '@shared/enums/roles';
import { EVENTS_PATH } from '@shared/protocol/live';
import { publish } from '../core/live';
import { eventually } from './eventually';

/** Opens a client's event stream, and collects the topics that it hears. */
export async function listenAs(client) {
  const hangUp = new AbortController();
  const response = await client.request(EVENTS_PATH, { signal: hangUp.signal });
  if (response.status !== 200) throw new Error(`The event stream answered ${response.status}`);
  const stream = { topics: [], ended: false, close: () => hangUp.abort() };

  async function collect() {
    let text = '';
    for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
      text += part;
      stream.topics = Array.from(text.matchAll(/^data: (\w+)\n/gm), ([, topic]) => topic);
    }
  }
  collect()
    .catch(() => undefined)
    .then(() => (stream.ended = true));
  return stream;
}

/** The names of the company's clients that hear of a topic while `act` runs. */
export async function hearersOf({ db, companyId }, topic, clients, act) {
  const streams = await Promise.all(Object.values(clients).map(listenAs));
  await act();
  // Events come in order, so once all have this one, no other is on its way.
  const last = topic === 'notices' ? 'chat' : 'notices';
  await publish({ db, companyId }, last, { roles: SIGNED_IN });
  await eventually(() => expect(streams.every(({ topics }) => topics.includes(last))).toBe(true));
  for (const stream of streams) stream.close();
  return Object.keys(clients).filter((_, index) => streams[index].topics.includes(topic));
}
