export interface SendFailure {
  /**
   * `message`: this one is refused for good. `address`: so is any other to its mailbox. `sender`: so is every other,
   * until the settings or the account are mended. `passing`: trying again may do.
   */
  fault: 'message' | 'address' | 'sender' | 'passing';
  /** Safe for a log: it holds no address. */
  code: string;
  detail: string;
}

/** A provider's answer. One that reports on delivery gives the id to ask by. */
export type Handover = { failure: SendFailure } | { providerId: string | null };
