import type { ErrorBody, FieldErrors } from '@shared/api/kit/endpoint';

/** An expected "no". Its message is Japanese, names the cause, and is safe to show to the caller. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: FieldErrors,
  ) {
    super(message);
  }

  get body(): ErrorBody {
    return this.errors ? { message: this.message, errors: this.errors } : { message: this.message };
  }
}

export function unauthenticated(): Refusal {
  return new Refusal(401, 'ログインしてください。');
}

export function forbidden(message = 'この操作を行う権限がありません。'): Refusal {
  return new Refusal(403, message);
}

/** One answer for "missing" and for "not yours", so that ids cannot be probed. */
export function notFound(): Refusal {
  return new Refusal(404, '該当するデータが見つかりません。');
}

/** The request is well formed, but the state of things does not allow it. */
export function conflict(message: string): Refusal {
  return new Refusal(409, message);
}

export function stale(): Refusal {
  return conflict(
    'ほかの人が先にこのデータを更新しました。最新の内容を確かめてから、もう一度保存してください。',
  );
}

export function tooManyAttempts(message: string): Refusal {
  return new Refusal(429, message);
}

export function invalidFields(errors: FieldErrors): Refusal {
  return new Refusal(422, '入力内容を確認してください。', errors);
}

export function invalid(field: string, message: string): Refusal {
  return invalidFields({ [field]: [message] });
}
