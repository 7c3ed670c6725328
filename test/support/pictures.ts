import { PNG } from 'pngjs';

/** A grey PNG of this size. */
export function pngOf(width, height) {
  const png = new PNG({ width, height });
  png.data.fill(200);
  return PNG.sync.write(png);
}

/** Gives the pictures in a request to Claude, whether a request or a result carried them. */
export function picturesIn({ messages }) {
  return messages
    .flatMap(({ content }) => content)
    .flatMap((block) => (Array.isArray(block.content) ? block.content : block))
    .filter(({ type }) => type === 'image');
}
