import type { CallToolResult } from '@modelcontextprotocol/client';
import { throwIfBug, type Image, type ToolOutput } from 'agent-harness';
import { preparePicture } from '../../lib/documents/documents.ts';
import { explain } from '../../lib/errors.ts';

const MAX_PICTURES = 5;

type Part = CallToolResult['content'][number];

/** Gives the text of an MCP tool's result, and its pictures if the model can see. */
export async function outputOf(
  { content, structuredContent }: CallToolResult,
  seesImages: boolean,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const images: Image[] = [];
  const take = async (base64: string): Promise<string> => {
    if (!seesImages) return "[A picture, which you can't see.]";
    if (images.length >= MAX_PICTURES) return `[A picture past the limit of ${MAX_PICTURES}.]`;
    try {
      images.push(
        await preparePicture({ name: 'A picture', bytes: Buffer.from(base64, 'base64') }, signal),
      );
      return `[Picture ${images.length}.]`;
    } catch (error) {
      throwIfBug(error);
      signal.throwIfAborted();
      return `[${explain(error)}]`;
    }
  };
  const lines: string[] = [];
  for (const part of content) {
    const picture = pictureIn(part);
    lines.push(picture === undefined ? textOf(part) : await take(picture));
  }
  const text =
    lines.join('\n') || (structuredContent ? JSON.stringify(structuredContent) : 'Done.');
  return { text, images };
}

function pictureIn(part: Part): string | undefined {
  if (part.type === 'image') return part.data;
  if (part.type !== 'resource' || !('blob' in part.resource)) return undefined;
  return part.resource.mimeType?.startsWith('image/') ? part.resource.blob : undefined;
}

function textOf(part: Part): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
  return part.type === 'resource' && 'text' in part.resource
    ? part.resource.text
    : `[${part.type}, not shown]`;
}
