import { EVENTS_PATH } from '@shared/live';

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
