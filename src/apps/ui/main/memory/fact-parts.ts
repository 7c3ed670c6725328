/** Splits a fact such as "**Name:** Sam" into its field and its value. Most facts have no field. */
export function partsOf(text: string): { start: string; field?: string; value: string } {
  const [start = '', field] = /^\*\*([^*]+?)(?::\*\*|\*\*:) ?/.exec(text) ?? [];
  return { start, field, value: text.slice(start.length) };
}

/** Gives a line of a file without its bullet and its marks of emphasis. */
export const plainLine = (line: string): string =>
  line.replace(/^\s*[-*+] /, '').replaceAll('**', '');
