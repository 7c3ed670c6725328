// Changes the list of routines in a schedule's text, and keeps the rest with its comments.
import { isMap, isNode, isScalar, parseDocument, type Pair, type YAMLMap } from 'yaml';

export function withRoutineRenamed(text: string, name: string, newName: string): string {
  return withList(text, (list) => {
    const key = entryOf(list, name)?.key;
    if (isScalar(key)) key.value = newName;
  });
}

/** The comments above and below it stay, since they may be about something else. */
export function withoutRoutine(text: string, name: string): string {
  return withList(text, (list) => {
    const entry = entryOf(list, name);
    if (!entry) return;
    const { key, value } = entry;
    const comments = [
      isNode(key) && key.commentBefore,
      isMap(value) && !value.flow && value.comment,
    ];
    const at = list.items.indexOf(entry);
    list.items.splice(at, 1);
    const next = list.items[at]?.key;
    if (isNode(next)) next.commentBefore = joined([...comments, next.commentBefore]);
    else list.comment = joined([...comments, list.comment]);
  });
}

/** An empty list is written as `{}`, and all that is added to it would stay on that one line. */
export function withRoutineStarted(text: string, name: string): string {
  return withList(text, (list) => {
    if (list.items.length > 0) return;
    list.flow = false;
    list.set(name, null);
  });
}

function withList(text: string, change: (list: YAMLMap) => void): string {
  const document = parseDocument(text);
  const list = document.get('agents', true);
  if (!isMap(list)) return text;
  change(list);
  return document.toString({ lineWidth: 0, flowCollectionPadding: text.includes('{ ') });
}

function entryOf(list: YAMLMap, name: string): Pair | undefined {
  return list.items.find(({ key }) => isScalar(key) && String(key.value) === name);
}

function joined(comments: (string | false | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined;
}
