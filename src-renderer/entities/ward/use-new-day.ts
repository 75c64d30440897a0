import { useEffect, useEffectEvent } from 'react';
import { dateInJapan } from '@shared/japanese/calendar';

const CHECK_MS = 15_000;

/** A board left open through the night must not date the morning's entries yesterday. */
export function useNewDay(read: () => unknown): void {
  const readNow = useEffectEvent(read);
  useEffect(() => {
    // The tablet's clock may be a few minutes ahead of the server's, so it reads again five minutes later too.
    const days = (): string => [0, 300_000].map((lag) => dateInJapan(new Date(Date.now() - lag))).join();
    let seen = days();
    function check(): void {
      if (seen !== days()) readNow();
      seen = days();
    }
    const timer = setInterval(check, CHECK_MS);
    document.addEventListener('visibilitychange', check);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', check);
    };
  }, []);
}
