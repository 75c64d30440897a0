import { loadFonts } from './fonts';
import { Sheet } from './sheet';

/** One PDF of some documents, each drawn on pages of its own. Pages are handed on as they are drawn. */
export async function* pdfOf<Document>(
  documents: AsyncIterable<Document> | Iterable<Document>,
  draw: (sheet: Sheet, document: Document) => void,
  title: string,
  now: Date,
): AsyncGenerator<Uint8Array> {
  // Most commands print nothing, and should not wait for pdfkit to load.
  const { default: PdfDocument } = await import('pdfkit');
  const pdf = new PdfDocument({
    autoFirstPage: false,
    lang: 'ja-JP',
    info: { Title: title, Creator: 'Hiyori', CreationDate: now },
  });
  const sheet = new Sheet(pdf, await loadFonts());

  for await (const document of documents) {
    draw(sheet, document);
    const drawn = pdf.read() as Buffer | null;
    if (drawn) yield drawn;
  }
  pdf.end();
  yield* pdf as AsyncIterable<Buffer>;
}
