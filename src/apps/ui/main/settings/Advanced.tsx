import type { JSX } from 'preact';
import { Editor } from '../memory/Editor.tsx';

export function Advanced(): JSX.Element {
  return <Editor name="config.yaml" />;
}
