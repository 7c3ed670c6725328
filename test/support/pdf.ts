/** A PDF of one page, with these drawing commands on it. */
export const pdf = (content) => `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 100] /Contents 4 0 R /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length ${content.length}>> stream
${content}
endstream endobj
trailer <</Root 1 0 R>>`;

/** It says 東京 in a font that it doesn't embed, so its text can't be had without a character map. */
export const JAPANESE_PDF = pdf('BT /F 12 Tf 10 50 Td <67714EAC> Tj ET').replace(
  '/Subtype /Type1 /BaseFont /Helvetica',
  '/Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [<</Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /FontDescriptor <</FontName /HeiseiMin-W3 /Flags 6>> /CIDSystemInfo <</Registry (Adobe) /Ordering (Japan1) /Supplement 2>>>>]',
);
