import { create } from 'zustand';
import type { Progress } from '@shared/api/kit/endpoint';

interface Activity {
  /** Requests that the loading overlay waits for. */
  pending: number;
  progress: Progress | null;
}

export const useActivity = create<Activity>(() => ({ pending: 0, progress: null }));

export async function underOverlay<T>(work: Promise<T>): Promise<T> {
  useActivity.setState(({ pending }) => ({ pending: pending + 1 }));
  try {
    return await work;
  } finally {
    useActivity.setState(({ pending, progress }) => ({
      pending: pending - 1,
      progress: pending === 1 ? null : progress,
    }));
  }
}
