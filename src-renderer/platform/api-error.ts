import type { ErrorBody, FieldErrors } from '@shared/api/kit/endpoint';

/** A call that failed. Its message is fit to show. */
export class ApiError extends Error {
  readonly errors: FieldErrors;

  constructor(
    /** Null when no answer came. */
    readonly status: number | null,
    body: Partial<ErrorBody> = {},
  ) {
    super(
      body.message ??
        (status === null
          ? 'サーバーに接続できません。通信状況を確かめて、もう一度お試しください。'
          : `サーバーから正しい応答がありません（${status}）。しばらくしてからもう一度お試しください。`),
    );
    this.errors = body.errors ?? {};
  }
}

/** What to tell the person, where there is no field to show it at. */
export function messageOf(error: unknown): string {
  if (!(error instanceof ApiError)) return '予期しない問題が起きました。画面を読み込み直してください。';
  const causes = Object.values(error.errors).flat();
  return causes.length > 0 ? causes.join(' / ') : error.message;
}
