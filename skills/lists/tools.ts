import { z } from 'zod';
import {
  action,
  defineTool,
  listCard,
  ToolQuestion,
  type Action,
  type Output,
  type Skill,
} from '../../src/skills/api.ts';
import { ListFiles, titleOf, type Edit, type List } from './list-files.ts';
import { listName } from './names.ts';
import { itemAt, positionIn } from './positions.ts';
import {
  itemsUnder,
  matchingItems,
  oneLine,
  sameItems,
  withItems,
  withoutItems,
  withTicks,
  type Item,
} from './task-list.ts';
import {
  checklistCard,
  counted,
  sayAll,
  sayContents,
  sayWhetherOn,
  textsOf,
  yourList,
} from './wording.ts';

const MAX_ITEM_CHARACTERS = 200;
const MAX_ITEMS_AT_ONCE = 100;
const MAX_RESULT_CHARACTERS = 20_000;
const NO_LISTS = 'You have no lists yet.';

const COMMON = { permission: 'writes_local', timeoutMs: 10_000, runsBeside: true } as const;

const ListName = z.string().max(255).describe('Such as "shopping" or "to-do"');
/** A model often gives one item as a plain string. */
const Items = z.preprocess(
  (given) => (typeof given === 'string' ? [given] : given),
  z.array(z.string()),
);

function cleaned(given: string[]): string[] {
  if (given.length > MAX_ITEMS_AT_ONCE)
    throw new Error(`I can take up to ${MAX_ITEMS_AT_ONCE} items at a time.`);
  return [...new Set(given.map(oneLine))].filter((item) => item !== '');
}

/** An item that is itself called "item 3" comes before the third one. */
function itemsMeant(items: Item[], said: string): Item[] {
  const position = positionIn(said);
  if (position === undefined || sameItems(items, said).length > 0)
    return matchingItems(items, said);
  const item = itemAt(items, position);
  return item ? [item] : [];
}

function sayFound(list: List, items: Item[], wanted: string[]): string {
  const [said = '', another] = wanted;
  if (another !== undefined || positionIn(said) === undefined)
    return sayWhetherOn(list, items, wanted);
  const [item] = itemsMeant(items, said);
  return item
    ? `On ${yourList(list)}, ${said} is ${item.text}.`
    : `I didn't find ${said} on ${yourList(list)}.`;
}

/** Finds the items that the words mean. It asks rather than guess between different ones, and `others` is the rest of the call's input. */
function pick(
  list: List,
  items: Item[],
  wanted: string[],
  others: object = {},
): { found: Item[]; note: string } {
  const found = new Set<Item>();
  const missing: string[] = [];
  for (const said of wanted) {
    const matches = itemsMeant(items, said);
    const texts = [...new Set(textsOf(matches))];
    if (texts.length > 1 && sameItems(items, said).length === 0) {
      const inputFor = (...chosen: string[]): Record<string, unknown> => ({
        ...others,
        list: list.name,
        items: wanted.flatMap((one) => (one === said ? chosen : one)),
      });
      throw new ToolQuestion(`Which one: ${sayAll(texts, 'disjunction')}?`, [
        ...texts.map((label) => ({ label, input: inputFor(label) })),
        { label: 'all', input: inputFor(...texts), isAll: true },
      ]);
    }
    if (matches.length === 0) missing.push(said);
    for (const match of matches) found.add(match);
  }
  const notFound = `I didn't find ${sayAll(missing, 'disjunction')}`;
  if (found.size === 0) throw new Error(`${notFound} on ${yourList(list)}.`);
  return { found: [...found], note: missing.length > 0 ? ` ${notFound}.` : '' };
}

const lists: Skill = ({ paths, changes, fileHistory }) => {
  const files = new ListFiles(paths, changes);
  const isTrusted = ({ path }: List): boolean => fileHistory.holdsOnlyUsersText(path);

  /** A result that quotes the file is trusted only if the file is. */
  const editing = (
    summary: string,
    list: List,
    change: Edit,
    { quotesFile }: { quotesFile: boolean },
  ): Action => ({
    summary,
    undoable: true,
    effects: [
      { kind: 'write', path: list.path, version: null },
      { kind: 'read', path: list.path },
    ],
    async run({ turn }): Promise<Output> {
      const trusted = !quotesFile || isTrusted(list);
      const { result, items } = await files.edit(turn, list, change);
      return {
        text: result,
        reply: result,
        trusted,
        private: quotesFile,
        card: checklistCard(list, items),
      };
    },
  });

  const listHolding = async (wanted: string[], name: string | undefined): Promise<List> => {
    if (wanted.length === 0) throw new Error('Name at least one item.');
    const list = await (name ? files.existing(name) : files.likeliest(wanted));
    if (!list) throw new Error(NO_LISTS);
    return list;
  };

  const listNames = async (): Promise<Output> => {
    const all = await files.all();
    const names = all.map(({ name }) => name).sort();
    if (all.length === 0) return { text: NO_LISTS, reply: NO_LISTS, trusted: true };
    return {
      text: names.join('\n'),
      reply: `You have ${counted(all.length, 'list')}: ${sayAll(names)}.`,
      trusted: all.every(isTrusted),
      card: listCard(
        'Lists',
        all.map((list) => ({ name: titleOf(list), detail: '' })),
      ),
    };
  };

  return [
    defineTool({
      ...COMMON,
      name: 'add_to_list',
      description:
        'Add items to the shopping list, the to-do list or any named list. A list that is missing is started.',
      input: z.object({ items: Items, list: ListName.optional() }),
      trusted: true,
      async prepare(input) {
        const wanted = cleaned(input.items);
        if (wanted.some(({ length }) => length > MAX_ITEM_CHARACTERS))
          throw new Error(`An item can have up to ${MAX_ITEM_CHARACTERS} characters.`);
        if (wanted.length === 0 && !input.list)
          throw new Error('Name an item to add, or a list to start.');
        const name = input.list?.trim() ? input.list : files.nameFor(wanted);
        const list = await files.findOrName(name);
        if (wanted.length === 0) {
          const result = (await files.find(name))
            ? `You already have ${yourList(list)}.`
            : `Started ${yourList(list)}.`;
          return editing(`Start ${yourList(list)}`, list, (text) => ({ text, result }), {
            quotesFile: false,
          });
        }
        const add: Edit = (text, items) => {
          const there = wanted.filter((item) => sameItems(items, item).some(({ done }) => !done));
          const added = wanted.filter((item) => !there.includes(item));
          // An item that was ticked off is wanted again, so it is unticked and not written twice.
          const ticked = added.flatMap((item) => sameItems(items, item).slice(0, 1));
          const fresh = added.filter((item) => sameItems(items, item).length === 0);
          const note = there.length > 0 ? ` It already had ${sayAll(there)}.` : '';
          return {
            text: withItems(withTicks(text, ticked, false), fresh),
            result:
              added.length > 0
                ? `Added ${sayAll(added)} to ${yourList(list)}.${note}`
                : `You already have ${sayAll(there)} on ${yourList(list)}.`,
          };
        };
        return editing(`Add ${sayAll(wanted)} to ${yourList(list)}`, list, add, {
          quotesFile: false,
        });
      },
    }),
    defineTool({
      ...COMMON,
      name: 'read_list',
      inRoutines: 'briefing',
      description:
        "Read one of the user's lists, such as shopping or to-do, or tell which lists there are.",
      input: z.object({
        list: ListName.optional(),
        find: Items.optional().describe('Only to check whether these items are on it'),
        names: z.boolean().optional().describe('True gives only the names of all lists'),
      }),
      permission: 'read_only',
      private: true,
      async prepare({ list: name, find = [], names }) {
        if (names) return action('Name your lists', listNames);
        const wanted = cleaned(find);
        const list = await (name ? files.find(name) : files.likeliest(wanted));
        if (!list) {
          const reply = name ? `You have no ${listName(name)} list yet.` : NO_LISTS;
          return action('Look for the list', async () => {
            const others = await listNames();
            const text = others.card ? `${reply} The lists are:\n${others.text}` : reply;
            return { ...others, text, reply };
          });
        }
        return {
          summary: `Read ${yourList(list)}`,
          effects: [{ kind: 'read', path: list.path }],
          async run(): Promise<Output> {
            const items = await files.read(list);
            const reply =
              wanted.length > 0 ? sayFound(list, items, wanted) : sayContents(list, items);
            const rows = items
              .map(({ text, done }) => `- [${done ? 'x' : ' '}] ${text}`)
              .join('\n');
            const rest =
              rows.length > MAX_RESULT_CHARACTERS
                ? `\n[The rest is in ${paths.show(list.path)}.]`
                : '';
            const shown = rest
              ? rows.slice(0, rows.lastIndexOf('\n', MAX_RESULT_CHARACTERS) + 1)
              : rows;
            return {
              text:
                wanted.length > 0 || items.length === 0
                  ? reply
                  : `${titleOf(list)}:\n${shown}${rest}`,
              reply,
              trusted: isTrusted(list),
              card: checklistCard(list, items),
            };
          },
        };
      },
    }),
    defineTool({
      ...COMMON,
      name: 'remove_from_list',
      description: 'Take items off a list.',
      input: z.object({ items: Items, list: ListName.optional() }),
      async prepare(input) {
        const wanted = cleaned(input.items);
        const list = await listHolding(wanted, input.list);
        return editing(
          `Take ${sayAll(wanted)} off ${yourList(list)}`,
          list,
          (text, items) => {
            const { found, note } = pick(list, items, wanted);
            const nested = itemsUnder(text, found);
            const along = nested.length > 0 ? `, along with ${sayAll(textsOf(nested))}` : '';
            return {
              text: withoutItems(text, [...found, ...nested]),
              result: `Took ${sayAll(textsOf(found))} off ${yourList(list)}${along}.${note}`,
            };
          },
          { quotesFile: true },
        );
      },
    }),
    defineTool({
      ...COMMON,
      name: 'tick_off_list',
      description: 'Tick items on a list as done, or untick them. They stay on the list.',
      input: z.object({ items: Items, list: ListName.optional(), done: z.boolean().default(true) }),
      async prepare({ items: given, list: name, done }) {
        const wanted = cleaned(given);
        const list = await listHolding(wanted, name);
        return editing(
          `${done ? 'Tick off' : 'Untick'} ${sayAll(wanted)} on ${yourList(list)}`,
          list,
          (text, items) => {
            const { found, note } = pick(list, items, wanted, { done });
            return {
              text: withTicks(text, found, done),
              result: `${done ? 'Ticked off' : 'Unticked'} ${sayAll(textsOf(found))} on ${yourList(list)}.${note}`,
            };
          },
          { quotesFile: true },
        );
      },
    }),
    defineTool({
      ...COMMON,
      name: 'clear_list',
      description: 'Take every item off a list, or only the ticked ones.',
      input: z.object({ list: ListName, onlyTicked: z.boolean().optional() }),
      trusted: true,
      async prepare({ list: name, onlyTicked = false }) {
        const list = await files.existing(name);
        const noun = onlyTicked ? 'ticked item' : 'item';
        return editing(
          `Take every ${noun} off ${yourList(list)}`,
          list,
          (text, items) => {
            const gone = items.filter(({ done }) => done || !onlyTicked);
            return {
              text: withoutItems(text, gone),
              result:
                gone.length > 0
                  ? `Cleared ${counted(gone.length, noun)} from ${yourList(list)}. You can say "undo".`
                  : `There are no ${noun}s on ${yourList(list)}.`,
            };
          },
          { quotesFile: false },
        );
      },
    }),
    defineTool({
      name: 'delete_list',
      description: 'Move a whole list to the trash.',
      input: z.object({ list: ListName }),
      permission: 'destructive',
      timeoutMs: COMMON.timeoutMs,
      trusted: true,
      unlisted: true,
      async prepare(input) {
        const list = await files.existing(input.list);
        return {
          summary: `Move ${yourList(list)} to the trash`,
          effects: [{ kind: 'remove', path: list.path, version: null }],
          async run({ turn, signal }) {
            await changes.trash(turn, list.path, signal);
            const reply = `Moved ${yourList(list)} to the trash.`;
            return { text: reply, reply };
          },
        };
      },
    }),
  ];
};

export default lists;
