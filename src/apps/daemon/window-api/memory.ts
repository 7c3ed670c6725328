import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { memoryMethods } from '../../../protocol/window/memory.ts';
import { FactEditor } from '../../../services/memory/fact-editor.ts';
import { FactList } from '../../../services/memory/fact-list.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the list of facts on the Memory page. */
export function memoryHandlers({
  places,
  memory,
  search,
  index,
  facts,
  changes,
  redact,
  finishForgetting,
}: Pick<
  Jarvis,
  'places' | 'memory' | 'search' | 'index' | 'facts' | 'changes' | 'redact' | 'finishForgetting'
>): WindowHandlers<keyof typeof memoryMethods> {
  const list = new FactList(places.workspace);
  const editor = new FactEditor({
    places,
    memory,
    search,
    index,
    facts,
    changes,
    redact,
    finishForgetting,
  });
  return {
    facts: ({ query, counts }) => list.list(query, counts),
    addFact: ({ text }) => editor.add(text),
    correctFact: ({ fact, text }) => editor.correct(fact, text),
    mentionsOfFact: (fact) => editor.mentionsOf(fact),
    forgetFact: ({ fact, mentions }) => editor.forget(fact, mentions),
  };
}
