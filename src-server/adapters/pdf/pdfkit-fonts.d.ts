// pdfkit takes a font that fontkit has already parsed, but its type definitions do not say so yet.
declare namespace PDFKit.Mixins {
  interface PDFFont {
    font(parsed: import('fontkit').Font, size: number): this;
  }
}
