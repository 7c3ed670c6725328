import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { itemsInAnswer, listInAnswer, readAdd, readRead, readRemove } from './requests.ts';

const LIST_WORDS =
  /lists?\b|\b(?:to ?dos?|groceries|grocery|shopping|tasks?|items?|things to do)\b/;
const listWordsOr = (others: RegExp): RegExp => new RegExp(`${LIST_WORDS.source}|${others.source}`);
const WHOLE_LIST: unknown[] = ['clear', 'tidy', 'delete'];

export default {
  about: {
    title: 'Lists',
    icon: 'ListChecks',
    description: 'Keeps your shopping list, your to-do list and any other.',
  },
  intents: {
    'list.add': {
      learned: {
        keywords: listWordsOr(/\b(?:out of|low|need|finished|used up|no more)\b.*\b(?:add|put)\b/),
        family: 'list',
        read: readAdd,
      },
      example: 'Add milk to my shopping list',
      ask({ action, list, items }) {
        if (action !== 'start')
          return items ? undefined : { text: 'What shall I add?', take: itemsInAnswer };
        return list ? undefined : { text: 'What shall I call the list?', take: listInAnswer };
      },
      call: ({ list, items = [] }) => call('add_to_list', { items, list }),
    },
    'list.read': {
      learned: {
        keywords: listWordsOr(/\b(?:buy|shops?|store|supermarket|chores|get done)\b/),
        family: 'list',
        isStrict: true,
        read: readRead,
      },
      example: 'What is on my to-do list?',
      suggestionRank: 3,
      call: ({ action, list, items }) =>
        call('read_list', action === 'names' ? { names: true } : { list, find: items }),
    },
    'list.remove': {
      learned: {
        keywords: listWordsOr(/\b(?:cross|tick|check|strike|scratch|mark)\b/),
        family: 'list',
        read: readRemove,
      },
      example: 'Cross eggs off the list',
      ask({ action, list, items }) {
        if (WHOLE_LIST.includes(action))
          return list ? undefined : { text: 'Which list?', take: listInAnswer };
        return items ? undefined : { text: 'What shall I take off?', take: itemsInAnswer };
      },
      call({ action, list, items }) {
        if (action === 'delete') return call('delete_list', { list });
        if (action === 'clear') return call('clear_list', { list });
        if (action === 'tidy') return call('clear_list', { list, onlyTicked: true });
        return call(action === 'tick' ? 'tick_off_list' : 'remove_from_list', { items, list });
      },
    },
  },
  vocabulary: async ({ workspace }) => (await import('./vocabulary.ts')).listWords(workspace),
  roles: { ticks: 'tick_off_list', addsToLists: 'add_to_list' },
} satisfies SkillDeclaration;
