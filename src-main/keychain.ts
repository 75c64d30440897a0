/** The part of keytar that is used. It is declared here because an install without libsecret leaves keytar out. */
export interface Keytar {
  getPassword: (service: string, account: string) => Promise<string | null>;
  setPassword: (service: string, account: string, password: string) => Promise<void>;
  deletePassword: (service: string, account: string) => Promise<boolean>;
}

type Entry = 'cookie' | 'loginType';

export interface Keychain {
  /** Whether the last use succeeded. */
  works: () => boolean;
  read: (entry: Entry) => Promise<string | null>;
  /** Null deletes. */
  write: (entry: Entry, value: string | null) => Promise<void>;
}

export async function loadKeytar(): Promise<Keytar> {
  // Not a literal, so that neither the compiler nor the bundler looks for it.
  const name = 'keytar';
  return ((await import(/* @vite-ignore */ name)) as { default: Keytar }).default;
}

/** The OS keychain. When it fails, nothing is kept: there is no fallback to a file. */
export function openKeychain(service: string, load = loadKeytar): Keychain {
  let works = true;
  let last: Promise<unknown> = Promise.resolve();

  /** One at a time, so that a logout cannot be overtaken by the login before it. */
  function inTurn<T>(work: (keytar: Keytar) => Promise<T>): Promise<T | null> {
    const turn = last.then(async () => {
      try {
        const result = await work(await load());
        works = true;
        return result;
      } catch (error) {
        if (works) console.error(`The keychain cannot be used: ${String(error)}`);
        works = false;
        return null;
      }
    });
    last = turn;
    return turn;
  }

  return {
    works: () => works,
    read: (entry) => inTurn((keytar) => keytar.getPassword(service, entry)),
    async write(entry, value) {
      await inTurn<unknown>((keytar) =>
        value === null ? keytar.deletePassword(service, entry) : keytar.setPassword(service, entry, value),
      );
    },
  };
}
