export interface SendFailure {
  /** The provider refused this very message for good, so trying again is useless. */
  permanent: boolean;
  /** Safe for a log: it holds no address. */
  code: string;
  detail: string;
}
