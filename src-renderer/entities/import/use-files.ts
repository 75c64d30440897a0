import { useEffect, useEffectEvent, useState } from 'react';
import type { Answer } from '@shared/api/imports/mappings';
import { FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_FILES, UPLOAD_TOO_LARGE } from '@shared/api/imports/imports';
import { sum } from '@shared/kit/collections';
import { messageOf } from '../../platform/api-error';

export interface Chosen {
  files: File[];
  answers: Answer[];
}

interface State<Result> extends Chosen {
  /** Of these files with these answers. */
  result?: Result;
  failure?: string;
}

/** Answers that are being changed, and have not been checked yet. */
export interface Answering {
  draft: Answer[];
  isEdited: boolean;
  edit: (answer: Answer) => void;
  /** Checks the files again with the draft, after this change to it. */
  check: (answer?: Answer) => void;
}

export interface Files<Result> extends State<Result> {
  busy: boolean;
  answering: Answering;
  add: (files: File[]) => void;
  remove: (file: File) => void;
  clear: () => void;
  /** Runs work on the files as they were checked. If it fails, they are checked again. */
  finish: (work: (chosen: Chosen) => Promise<Result>) => void;
}

/** A copy, so that what is imported is what was checked, even if the file is saved again meanwhile. */
async function copyOf(file: File): Promise<File> {
  return new File([await file.arrayBuffer()], file.name);
}

const isAbout = ({ file = '' }: Answer, { name }: File): boolean =>
  file === name || file.startsWith(`${name}［`);

/** Chosen files and a person's answers about them. Every change to the files is checked, and so are any that it starts with. */
export function useFiles<Result>(run: (chosen: Chosen) => Promise<Result>, initial?: Chosen): Files<Result> {
  const [state, setState] = useState<State<Result>>({ files: [], answers: [] });
  const [edited, setEdited] = useState<Answer[] | null>(null);
  const [busy, setBusy] = useState(false);
  const draft = edited ?? state.answers;
  const withAnswer = (answer: Answer): Answer[] => [
    ...draft.filter(({ file }) => file !== answer.file),
    answer,
  ];

  function advance(work: () => Promise<State<Result>>): void {
    if (busy) return;
    setBusy(true);
    void work()
      .then((next) => {
        setState(next);
        setEdited(null);
      })
      .finally(() => setBusy(false));
  }

  async function check(files: File[], all: Answer[]): Promise<State<Result>> {
    const chosen = { files, answers: all.filter((answer) => files.some((file) => isAbout(answer, file))) };
    if (files.length === 0) return chosen;
    if (files.length > MAX_FILES)
      return { ...chosen, failure: `一度に選べるのは${MAX_FILES}ファイルまでです。` };
    if (sum(files, ({ size }) => size) > MAX_FILE_BYTES) return { ...chosen, failure: UPLOAD_TOO_LARGE };
    try {
      return { ...chosen, result: await run(chosen) };
    } catch (error) {
      return { ...chosen, failure: messageOf(error) };
    }
  }

  async function add(added: File[]): Promise<State<Result>> {
    const tooLarge = added.find(({ size }) => size > MAX_FILE_BYTES);
    if (tooLarge) return { ...state, failure: `${tooLarge.name}: ${FILE_TOO_LARGE}` };
    const copies = await Promise.all(added.map(copyOf)).catch(() => null);
    if (!copies)
      return { ...state, failure: 'ファイルを開けません。フォルダーではなく、ファイルを選んでください。' };
    // A file that was mended and chosen again takes the place of its old self. Its hidden rows may be others now.
    const kept = state.files.filter(({ name }) => !added.some((file) => file.name === name));
    const answers = draft.map((answer) =>
      added.some((file) => isAbout(answer, file))
        ? { ...answer, hidden_rows: undefined, struck_rows: undefined }
        : answer,
    );
    return check([...kept, ...copies], answers);
  }

  async function finish(work: (chosen: Chosen) => Promise<Result>): Promise<State<Result>> {
    const { files, answers } = state;
    try {
      return { files: [], answers: [], result: await work({ files, answers }) };
    } catch (error) {
      // Something may have changed since the check. A new one shows what.
      return { ...(await check(files, answers)), failure: messageOf(error) };
    }
  }

  const begin = useEffectEvent(() => {
    if (initial) void check(initial.files, initial.answers).then(setState);
  });
  useEffect(() => begin(), []);

  return {
    ...state,
    busy,
    answering: {
      draft,
      isEdited: edited !== null,
      edit: (answer) => setEdited(withAnswer(answer)),
      check: (answer) => advance(() => check(state.files, answer ? withAnswer(answer) : draft)),
    },
    add: (files) => advance(() => add(files)),
    remove: (file) =>
      advance(() =>
        check(
          state.files.filter((each) => each !== file),
          draft,
        ),
      ),
    clear: () => advance(() => check([], [])),
    finish: (work) => advance(() => finish(work)),
  };
}
