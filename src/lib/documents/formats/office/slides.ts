import { heading, joinBlocks } from '../markdown.ts';

export interface Slide {
  number: number;
  title: string;
  isHidden: boolean;
  blocks: string[];
  notes: string[];
}

export function slideAsMarkdown({ number, title, isHidden, blocks, notes }: Slide): string {
  const name = `Slide ${number}${isHidden ? ' (hidden)' : ''}${title.trim() && `: ${title}`}`;
  const spoken = notes.filter((note) => note.trim()).join('\n');
  return `${joinBlocks([heading(2, name), ...blocks, spoken && `Notes: ${spoken}`])}\n\n`;
}
