import { HEARTBEAT_MS } from '@shared/protocol/live';
import type { Actor } from '../core/actor';
import type { App } from '../core/app';
import { LIVE_CHANNEL, reaches, type Change } from '../core/live';
import { liveLogins } from '../modules/office/access/logins';

export interface Stream {
  actor: Actor;
  write: (text: string) => void;
  end: () => void;
}

/** Triggers send these when a login ends or an account's rights or its company change. */
interface Revocation {
  loginId?: number;
  accountId?: number;
  companyId?: number;
}

/** A browser needs one for all of its tabs. */
const STREAMS_A_LOGIN = 10;

/** The event streams that one process holds open. Whenever in doubt it ends them: a screen connects again and catches up. */
export class LiveHub {
  readonly #streams = new Set<Stream>();
  #listening: Promise<() => Promise<void>> | undefined;
  readonly #heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();

  constructor(private readonly app: App) {}

  /** Resolves once no later change can be missed. */
  async listen(): Promise<void> {
    this.#listening ??= this.app.database.listen(LIVE_CHANNEL, {
      heard: (payload) => this.#hear(JSON.parse(payload) as Change | Revocation),
      lost: () => this.#lose(),
    });
    await this.#listening.catch((error: unknown) => {
      this.#lose();
      throw error;
    });
  }

  add(stream: Stream): void {
    const earlier = this.#where((actor) => actor.loginId === stream.actor.loginId);
    this.#streams.add(stream);
    this.#end(this.#listening ? earlier.slice(0, 1 - STREAMS_A_LOGIN) : [stream]);
  }

  remove(stream: Stream): void {
    this.#streams.delete(stream);
  }

  async close(): Promise<void> {
    const listening = this.#listening;
    clearInterval(this.#heartbeat);
    this.#lose();
    const stop = await listening?.catch(() => undefined);
    await stop?.();
  }

  #hear(news: Change | Revocation): void {
    if ('topic' in news) {
      const audience = this.#where((actor) => reaches(news, actor));
      this.#ifStillSignedIn(audience, (stream) => stream.write(`data: ${news.topic}\n\n`));
    } else {
      this.#end(
        this.#where(
          (actor) =>
            actor.loginId === news.loginId ||
            actor.accountId === news.accountId ||
            actor.companyId === news.companyId,
        ),
      );
    }
  }

  #beat(): void {
    // Before any query, since a close may hold the embedded database's only connection for minutes.
    for (const stream of this.#streams) stream.write(':\n\n');
    this.#ifStillSignedIn([...this.#streams], () => undefined);
  }

  /** A login that runs out changes no row, so no trigger tells of it. */
  #ifStillSignedIn(streams: Stream[], then: (stream: Stream) => void): void {
    if (streams.length === 0) return;
    const ids = streams.flatMap(({ actor }) => actor.loginId ?? []);
    liveLogins(this.app.database.db, ids, this.app.clock()).then(
      (live) => {
        for (const stream of streams.filter((each) => this.#streams.has(each))) {
          if (live.has(stream.actor.loginId ?? 0)) then(stream);
          else this.#end([stream]);
        }
      },
      () => this.#end(streams),
    );
  }

  #lose(): void {
    this.#listening = undefined;
    this.#end([...this.#streams]);
  }

  #where(matches: (actor: Actor) => boolean): Stream[] {
    return [...this.#streams].filter(({ actor }) => matches(actor));
  }

  #end(streams: Stream[]): void {
    for (const stream of streams) if (this.#streams.delete(stream)) stream.end();
  }
}
