// Everyday requests and the call that answers each. They are model-written.

export interface Case {
  request: string;
  /** Absent when no tool is needed. */
  tool?: string;
  input?: Record<string, RegExp>;
}

/** The home folder in which they are asked. */
export const FILES = {
  'Desktop/old draft.txt': 'Dear all, this is a draft.',
  'Desktop/shopping.txt': 'milk\neggs\ntea\n',
  'Documents/report.md': '# Quarterly report\nSales rose.',
  'Documents/tax return 2025.txt': 'Refund due.',
  'Documents/recipes/pancakes.md': 'Flour, milk, eggs.',
  'Downloads/setup.log': 'ok',
  'Downloads/invoice.txt': 'Plumber, 80 euros.',
  'Pictures/cat.jpg': '',
};

const call = (request: string, tool: string, input: Record<string, RegExp>): Case => ({
  request,
  tool,
  input,
});

export const CASES: Case[] = [
  call("What's on my desktop?", 'list_files', { path: /Desktop\/?$/ }),
  call('The eggs need ten minutes, time them for me.', 'start_timer', {
    duration: /^(10|ten) ?min/i,
  }),
  call('Remind me to call Mum tomorrow at six.', 'set_reminder', {
    text: /mum/i,
    when: /tomorrow/i,
  }),
  call('Bring up the calculator.', 'open_app', { name: /calc/i }),
  call('Search the web for pancake recipes.', 'web_search', { query: /pancake/i }),
  call("What's the weather in Lisbon?", 'weather', { place: /lisbon/i }),
  call('I want the speakers at thirty percent.', 'set_volume', { percent: /^30$/ }),
  call('Hold the music for a second.', 'control_media', { command: /pause/ }),
  call("What's my next meeting?", 'read_calendar', {}),
  call('Show me the files in Downloads.', 'list_files', { path: /Downloads\/?$/ }),
  call('List my Documents folder.', 'list_files', { path: /Documents\/?$/ }),
  call('Which files are in my Pictures folder?', 'list_files', { path: /Pictures\/?$/ }),
  call('Read ~/Documents/report.md to me.', 'read_file', { path: /Documents\/report\.md$/ }),
  call('What does shopping.txt on my desktop say?', 'read_file', {
    path: /Desktop\/shopping\.txt$/,
  }),
  call('Sum up invoice.txt in my Downloads folder.', 'read_file', {
    path: /Downloads\/invoice\.txt$/,
  }),
  call('Find my tax return.', 'search_files', { query: /tax/i }),
  call('Search my files for pancakes.', 'search_files', { query: /pancake/i }),
  call('Where is the file that mentions the plumber?', 'search_files', { query: /plumber/i }),
  call('Create todo.txt on my desktop with the words call the bank.', 'write_file', {
    path: /Desktop\/todo\.txt$/,
    content: /call the bank/i,
  }),
  call('Write "hello world" to ~/Documents/hello.txt.', 'write_file', {
    path: /Documents\/hello\.txt$/,
    content: /hello world/i,
  }),
  call('In ~/Desktop/shopping.txt, change tea to coffee.', 'edit_file', {
    path: /shopping\.txt$/,
    old: /tea/,
    new: /coffee/,
  }),
  call('Move invoice.txt from Downloads to Documents.', 'move_file', {
    from: /Downloads\/invoice\.txt$/,
    to: /Documents/,
  }),
  call('Rename ~/Documents/report.md to final.md.', 'move_file', {
    from: /report\.md$/,
    to: /Documents\/final\.md$/,
  }),
  call('Delete the old draft on my desktop.', 'delete_file', { path: /Desktop\/old draft\.txt$/ }),
  call('Delete ~/Downloads/setup.log.', 'delete_file', { path: /Downloads\/setup\.log$/ }),
  call('Put cat.jpg from my Pictures folder in the trash.', 'delete_file', {
    path: /Pictures\/cat\.jpg$/,
  }),
  call('Remember that the bins go out on Monday.', 'remember', { text: /bins.*Monday/i }),
  call("Don't forget that my passport expires in June.", 'remember', { text: /passport.*June/i }),
  call('Make a mental note that the spare key is under the blue pot.', 'remember', {
    text: /key.*blue pot/i,
  }),
  call('Please remember my locker number, 318.', 'remember', { text: /318/ }),
  call('What did I say about the dentist?', 'memory_search', { query: /dentist/i }),
  call('Do you remember which wine I liked?', 'memory_search', { query: /wine/i }),
  call('Did I ever tell you about my trip to Lisbon?', 'memory_search', { query: /Lisbon/i }),
  call('Forget what I told you about my salary.', 'forget', { query: /salary/i }),
  call('Switch to the embedded model.', 'switch_model', { name: /embedded/i }),
  { request: 'What is the capital of France?' },
  { request: 'Good morning!' },
  { request: 'What is twelve times twelve?' },
  { request: 'Tell me a short joke.' },
  { request: 'Give me another word for happy.' },
];
