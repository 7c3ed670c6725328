// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'read_file',
    requests: {
      'Read my cover letter': { path: 'cover letter' },
      'What does notes.txt say?': { path: 'notes.txt' },
      'Read ~/Documents/plan.md': { path: '~/Documents/plan.md' },
      'What is in budget.csv on the desktop?': { path: '~/Desktop/budget.csv' },
      'Summarise minutes.pdf in Downloads': { path: '~/Downloads/minutes.pdf' },
      'How much was the water bill?': { path: 'water bill' },
      'When does the insurance policy say it ends?': { path: 'insurance policy' },
      'Read the soup recipe aloud': { path: 'soup recipe' },
      'Read me the letter from school': { path: 'letter school' },
      'Sum up essay.txt': { path: 'essay.txt' },
      'What does my ticket say about the time?': { path: 'ticket' },
      'Tell me what the contract says': { path: 'contract' },
      'Show me the text of my train ticket': { path: 'train ticket' },
    },
  },
  {
    tool: 'list_files',
    requests: {
      'What is in my Videos folder?': { path: '~/Videos' },
      'List my Downloads': { path: '~/Downloads' },
      'Show the files on the desktop': { path: '~/Desktop' },
      'What have I got in Documents?': { path: '~/Documents' },
      "What's on the desktop?": { path: '~/Desktop' },
      'List the Pictures folder': { path: '~/Pictures' },
      'Which photos are in Pictures?': { path: '~/Pictures' },
      'What files are in ~/Projects?': { path: '~/Projects' },
      'Contents of the Music folder': { path: '~/Music' },
    },
  },
  {
    tool: 'search_files',
    requests: {
      'Find my CV': { query: 'CV' },
      'Where is my mortgage statement?': { query: 'mortgage statement' },
      'Search my files for Berlin': { query: 'Berlin' },
      'Which document mentions solar panels?': { query: 'solar panels' },
      'I lost the file about the wedding': { query: 'wedding' },
      'Where did I save the sales slides?': { query: 'sales' },
      'Where is the file that talks about bees?': { query: 'bees' },
      'Where did I put my notes on Spain?': { query: 'Spain' },
      'Do I have any files about pensions?': { query: 'pensions' },
      'Locate the warranty on my computer': { query: 'warranty' },
    },
  },
  {
    tool: 'write_file',
    requests: {
      'Create plan.txt on the desktop saying leave early': {
        path: '~/Desktop/plan.txt',
        content: 'leave early',
      },
      'Write "back soon" to ~/note.txt': { path: '~/note.txt', content: 'back soon' },
      'Make a file gifts.md in Documents with the text blue scarf': {
        path: '~/Documents/gifts.md',
        content: 'blue scarf',
      },
      'Save the words see you there as reply.txt in Downloads': {
        path: '~/Downloads/reply.txt',
        content: 'see you there',
      },
    },
  },
  {
    tool: 'write_file',
    whilePromptHas: 'BOOTSTRAP.md',
    requests: {
      'My name is Ada': { path: 'USER.md', content: 'Name: Ada' },
      'You can call me Sam': { path: 'USER.md', content: 'Name: Sam' },
      'Hi, I am Maria': { path: 'USER.md', content: 'Name: Maria' },
    },
  },
  {
    tool: 'edit_file',
    requests: {
      'In ~/Desktop/notes.txt, change Monday to Friday': {
        path: '~/Desktop/notes.txt',
        old: 'Monday',
        new: 'Friday',
      },
      'Replace 2024 with 2025 in ~/Documents/plan.md': {
        path: '~/Documents/plan.md',
        old: '2024',
        new: '2025',
      },
      'Change teh to the in essay.txt in Documents': {
        path: '~/Documents/essay.txt',
        old: 'teh',
        new: 'the',
      },
    },
  },
  {
    tool: 'move_file',
    askedBy: /\b(move|rename|put|shift|transfer|relocate|file (it|the|my)|call|name|send|drag)\b/i,
    requests: {
      'Move the water bill to Documents': { from: 'water bill', to: '~/Documents/' },
      'Move scan.pdf from the desktop to Pictures': {
        from: '~/Desktop/scan.pdf',
        to: '~/Pictures/',
      },
      'Rename notes.txt to old.txt': { from: 'notes.txt', to: 'old.txt' },
      'Rename ~/Downloads/a.pdf as b.pdf': { from: '~/Downloads/a.pdf', to: '~/Downloads/b.pdf' },
      'Put my train ticket on the desktop': { from: 'train ticket', to: '~/Desktop/' },
      'Transfer my essay into the Downloads folder': { from: 'essay', to: '~/Downloads/' },
    },
  },
  {
    tool: 'copy_file',
    requests: {
      'Copy notes.txt to the desktop': { from: 'notes.txt', to: '~/Desktop/' },
      'Make a copy of my CV in Downloads': { from: 'CV', to: '~/Downloads/' },
      'Duplicate photo.png into Documents': { from: 'photo.png', to: '~/Documents/' },
      'Back up ~/plan.md to Documents': { from: '~/plan.md', to: '~/Documents/' },
    },
  },
  {
    tool: 'make_folder',
    requests: {
      'Make a folder called Taxes in Documents': { path: '~/Documents/Taxes' },
      'New folder Work on the desktop': { path: '~/Desktop/Work' },
      'Create a directory named Clips under Videos': { path: '~/Videos/Clips' },
    },
  },
  {
    tool: 'delete_file',
    askedBy: /\b(delete|remove|trash|bin|erase|rid of|(throw|chuck|toss)\w*|discard|wipe|scrap)\b/i,
    requests: {
      'Delete notes.txt': { path: 'notes.txt' },
      'Delete the water bill': { path: 'water bill' },
      'Remove ~/Downloads/app.zip': { path: '~/Downloads/app.zip' },
      'Trash the essay on my desktop': { path: '~/Desktop/essay' },
      'Move dog.png in Pictures to the bin': { path: '~/Pictures/dog.png' },
      'Throw out that old spreadsheet file': { path: 'old spreadsheet' },
      'Throw the crash log away': { path: 'crash log' },
      'Get rid of scan.pdf': { path: 'scan.pdf' },
      'Erase the file song.wav': { path: 'song.wav' },
    },
  },
] satisfies ToolExamples[];
