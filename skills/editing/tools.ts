import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  defineTool,
  explain,
  holdsUntrusted,
  shareFound,
  userWords,
  wordChanges,
  type Output,
  type Skill,
} from '../../src/skills/api.ts';

const MAX_UNDOABLE = 20;
/** After untrusted text, an instruction must be mostly the user's own words, or someone else could write in their document. */
const OWN_WORDS = 0.7;

interface Edit {
  old: string;
  isInPlace: boolean;
  putBack: () => Promise<boolean>;
}

const skill: Skill = ({ desktop: { textFields, clipboard, lock }, rewrite, undo }) => {
  // A field can't be found again after a restart, so the journal holds only an id and none of the user's text.
  const edits = new Map<string, Edit>();
  const record = undo.track<boolean>('selected text', {
    read: (id) => edits.get(id)?.isInPlace ?? false,
    async write(id, isInPlace) {
      const edit = edits.get(id);
      if (!edit) return;
      if (!isInPlace && !(await edit.putBack().catch(() => false))) {
        await clipboard.write(edit.old);
        throw new Error(
          "The text has changed since, or its window isn't in front, so the earlier text is on the clipboard.",
        );
      }
      edit.isInPlace = isInPlace;
    },
  });

  async function edit(instruction: string, turn: string, signal: AbortSignal): Promise<Output> {
    const selected = await textFields.selected();
    if (!selected?.text.trim()) throw new Error('No text is selected. Select it, and ask again.');
    const text = await rewrite({ instruction, text: selected.text, turn, signal });
    if (text === selected.text) return said('It needed no change.');
    const card = {
      kind: 'rewrite',
      title: 'Changes',
      parts: wordChanges(selected.text, text),
    } as const;
    signal.throwIfAborted();
    const attempt = (await lock.isLocked())
      ? 'The screen is locked.'
      : await selected.replace(text).catch(explain);
    if (typeof attempt !== 'function') {
      await clipboard.write(text);
      const why = attempt ?? "The text has changed, or can't be edited there.";
      return { ...said(`${why} The new text is on the clipboard.`), card };
    }
    const id = randomUUID();
    edits.set(id, { old: selected.text, isInPlace: false, putBack: attempt });
    for (const old of [...edits.keys()].slice(0, -MAX_UNDOABLE)) edits.delete(old);
    await record({ turn, key: id, to: true, undone: 'The earlier text is back.' });
    return { ...said('I replaced the selected text.'), card };
  }

  return [
    defineTool({
      name: 'rewrite_selection',
      description:
        'Rewrite, correct or translate the text that the user has selected, and replace it where it stands.',
      input: z.object({
        instruction: z.string().min(1).max(2000).describe("What to do to it, in the user's words"),
      }),
      permission: 'writes_local',
      timeoutMs: 300_000,
      // Neither the selection nor the new text is in the result.
      trusted: true,
      echoes: false,
      needs: 'A language model, and xclip',
      wayland: 'With wl-clipboard',
      prepare({ instruction }, history) {
        const isOwn = userWords(history).some(
          (words) => shareFound(instruction, words) >= OWN_WORDS,
        );
        return {
          summary: 'Rewrite the selected text',
          detail: instruction,
          permission: holdsUntrusted(history) && !isOwn ? 'destructive' : undefined,
          effects: [],
          run: ({ turn, signal }) => edit(instruction, turn, signal),
        };
      },
    }),
  ];
};

const said = (text: string): Output => ({ text, reply: text });

export default skill;
