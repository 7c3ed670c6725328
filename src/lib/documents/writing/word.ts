import {
  BorderStyle,
  Document,
  ExternalHyperlink,
  HeadingLevel,
  LevelFormat,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
  type INumberingOptions,
  type IParagraphOptions,
  type IRunOptions,
  type ParagraphChild,
} from 'docx';
import { lexer, walkTokens, type MarkedToken, type Token, type Tokens } from 'marked';
import { Problem } from '../../errors.ts';
import type { Composed } from '../requests.ts';
import { withEntitiesDecoded } from './text.ts';

const HEADINGS = [
  HeadingLevel.HEADING_1,
  HeadingLevel.HEADING_2,
  HeadingLevel.HEADING_3,
  HeadingLevel.HEADING_4,
  HeadingLevel.HEADING_5,
  HeadingLevel.HEADING_6,
];
const CODE: IRunOptions = { font: 'Courier New' };
/** Lengths are in twentieths of a point. */
const INDENT = 480;
const TEXT_WIDTH = 9000;
const MAX_LIST_DEPTH = 8;
const MAX_COLUMNS = 63;

type Block = Paragraph | Table;

export async function wordFrom(markdown: string): Promise<Composed> {
  const body = new Body();
  // A line break is kept, since the lines of an address or a signature are seldom marked as Markdown wants.
  const tokens = lexer(markdown, { gfm: true, breaks: true });
  const children = body.blocks(tokens, 0);
  const heading = (size: number): object => ({
    run: { bold: true, size },
    paragraph: { keepNext: true, spacing: { before: 280, after: 120 } },
  });
  const bytes = await Packer.toBuffer(
    new Document({
      creator: 'Jarvis',
      lastModifiedBy: 'Jarvis',
      styles: {
        default: {
          document: { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 140 } } },
          heading1: heading(36),
          heading2: heading(30),
          heading3: heading(26),
        },
      },
      numbering: { config: body.lists },
      sections: [
        {
          children: [
            ...children,
            ...(children.at(-1) instanceof Paragraph ? [] : [new Paragraph('')]),
          ],
        },
      ],
    }),
  );
  return { bytes, notes: notesOn(tokens) };
}

function notesOn(tokens: Token[]): string[] {
  let pictures = 0;
  void walkTokens(tokens, ({ type, raw }) => {
    if (type === 'image' || (type === 'html' && /<img\b/i.test(raw))) pictures++;
  });
  if (pictures === 0) return [];
  return [
    `Pictures aren't embedded: text stands in place of ${pictures === 1 ? 'the picture' : `all ${pictures}`}. Tell the user.`,
  ];
}

class Body {
  /** Each list has a definition of its own, so that it counts from its own start. */
  readonly lists: INumberingOptions['config'][number][] = [];

  blocks(tokens: Token[], depth: number, style: IParagraphOptions = {}): Block[] {
    return (tokens as MarkedToken[]).flatMap((token): Block | Block[] => {
      const paragraph = (children: ParagraphChild[], more?: IParagraphOptions): Paragraph =>
        new Paragraph({ ...style, ...more, children });
      switch (token.type) {
        case 'heading':
          return paragraph(runsOf(token.tokens), { heading: HEADINGS[token.depth - 1] });
        case 'paragraph':
        case 'text':
          return paragraph(runsOf(token.tokens ?? [token]));
        case 'code':
          return paragraph(linesOf(token.text, CODE));
        case 'html':
          return paragraph(linesOf(token.text.trimEnd().replace(/^<br\s*\/?>$/i, '')));
        case 'blockquote':
          return this.blocks(token.tokens, depth + 1, { indent: { left: INDENT * (depth + 1) } });
        case 'hr':
          return paragraph([], { border: { bottom: { style: BorderStyle.SINGLE, size: 6 } } });
        case 'list':
          return this.#list(token, Math.min(depth, MAX_LIST_DEPTH));
        case 'table':
          // Two tables with no paragraph between them would become one.
          return [tableOf(token), new Paragraph('')];
        case 'def':
          return token.tag.startsWith('^') ? paragraph(linesOf(token.raw.trim())) : [];
        default:
          return [];
      }
    });
  }

  #list({ ordered, start, items }: Tokens.List, depth: number): Block[] {
    const reference = `list-${this.lists.length}`;
    const left = INDENT * (depth + 1);
    const levels = Array.from({ length: depth + 1 }, (_, level) => ({
      level,
      start: Number(start) || 1,
      format: ordered ? LevelFormat.DECIMAL : LevelFormat.BULLET,
      text: ordered ? `%${level + 1}.` : '•',
      style: { paragraph: { indent: { left, hanging: 360 } } },
    }));
    this.lists.push({ reference, levels });
    return items.flatMap(({ tokens, task, checked }) => {
      const [first, ...rest] = (tokens as MarkedToken[]).filter(({ type }) => type !== 'checkbox');
      const isLine = first?.type === 'text' || first?.type === 'paragraph';
      const box = task ? linesOf(checked ? '☒ ' : '☐ ') : [];
      const line = new Paragraph({
        numbering: { reference, level: depth },
        spacing: { after: 60 },
        children: [...box, ...runsOf(isLine ? (first.tokens ?? [first]) : [])],
      });
      return [
        line,
        ...this.blocks(first && !isLine ? [first, ...rest] : rest, depth + 1, { indent: { left } }),
      ];
    });
  }
}

function tableOf({ header, rows }: Tokens.Table): Table {
  if (header.length > MAX_COLUMNS)
    throw new Problem(`A table in Word has at most ${MAX_COLUMNS} columns. Write an .xlsx file.`);
  const cellOf = ({ tokens, header: bold, align }: Tokens.TableCell): TableCell => {
    const children = runsOf(tokens, bold ? { bold } : {});
    return new TableCell({
      margins: { left: 100, right: 100, top: 40, bottom: 40 },
      children: [new Paragraph({ children, alignment: align ?? undefined, spacing: { after: 0 } })],
    });
  };
  return new Table({
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: header.map(() => Math.floor(TEXT_WIDTH / header.length)),
    rows: [header, ...rows].map(
      (cells, at) =>
        new TableRow({ tableHeader: at === 0 || undefined, children: cells.map(cellOf) }),
    ),
  });
}

function runsOf(tokens: Token[], style: IRunOptions = {}): ParagraphChild[] {
  return (tokens as MarkedToken[]).flatMap((token): ParagraphChild | ParagraphChild[] => {
    switch (token.type) {
      case 'strong':
        return runsOf(token.tokens, { ...style, bold: true });
      case 'em':
        return runsOf(token.tokens, { ...style, italics: true });
      case 'del':
        // Two lone tildes more often mean "about" twice.
        if (!token.raw.startsWith('~~')) return linesOf(token.raw, style);
        return runsOf(token.tokens, { ...style, strike: true });
      case 'codespan':
        return linesOf(token.text, { ...style, ...CODE });
      case 'link': {
        if (!/^(https?|mailto|tel):/i.test(token.href)) return linesOf(token.raw, style);
        const children = runsOf(token.tokens, { ...style, style: 'Hyperlink' });
        return new ExternalHyperlink({ link: token.href, children });
      }
      case 'image':
        return linesOf(withEntitiesDecoded(token.text) || token.href, style);
      case 'br':
        return new TextRun({ break: 1 });
      case 'checkbox':
        return [];
      case 'text':
      case 'escape':
        return linesOf(withEntitiesDecoded(token.text), style);
      default:
        // HTML stays text.
        return linesOf(token.raw.replace(/^<br\s*\/?>$/i, '\n'), style);
    }
  });
}

function linesOf(text: string, style: IRunOptions = {}): TextRun[] {
  return text
    .split('\n')
    .map((line, at) => new TextRun({ ...style, text: line, break: at > 0 ? 1 : undefined }));
}
