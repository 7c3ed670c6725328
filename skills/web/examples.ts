// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'web_search',
    requests: {
      'Search the web for cheap flights': { query: 'cheap flights' },
      'Look up bike shops near me': { query: 'bike shops near me' },
      'Find a curry recipe online': { query: 'curry recipe' },
      'What is the news about the election?': { query: 'election news' },
      'Latest news on the floods': { query: 'floods latest news' },
      'Find out when the shops close': { query: 'shop closing times' },
      'Who won the game yesterday?': { query: 'game result yesterday' },
      'What is the price of gold today?': { query: 'gold price today' },
      'Check the internet for the best headphones': { query: 'best headphones' },
    },
  },
  {
    tool: 'wiki_search',
    requests: {
      'Search Wikipedia for volcanoes': { query: 'volcanoes' },
      'Look up Marie Curie on Wikipedia': { query: 'Marie Curie' },
      'Ask Wikipedia about Alan Turing': { query: 'Alan Turing' },
      'Get the Wikipedia article about Peru': { query: 'Peru' },
    },
  },
  {
    tool: 'google_search',
    requests: {
      'Google sourdough starter': { query: 'sourdough starter' },
      'Search Google for train times': { query: 'train times' },
    },
  },
  {
    tool: 'hn_search',
    requests: {
      'Search Hacker News for Rust': { query: 'Rust' },
      'What is on Hacker News?': { query: '' },
    },
  },
  {
    tool: 'code_search',
    requests: {
      'Search GitHub for a YAML parser': { query: 'YAML parser' },
    },
  },
  {
    tool: 'fetch_page',
    requests: {
      'Read https://example.org/news': { url: 'https://example.org/news' },
      'Summarise https://example.org/blog': { url: 'https://example.org/blog' },
      'What does the page at https://example.org say?': { url: 'https://example.org' },
    },
  },
] satisfies ToolExamples[];
