// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'open_app',
    requests: {
      'Open Spotify': { name: 'Spotify' },
      'Launch the text editor': { name: 'text editor' },
      'Start Chrome': { name: 'Chrome' },
      'Open the browser': { name: 'browser' },
      'Open Firefox': { name: 'Firefox' },
      'Open VLC': { name: 'VLC' },
      'Bring up my email program': { name: 'email' },
      'I want to use LibreOffice': { name: 'LibreOffice' },
      'Run the terminal app': { name: 'terminal' },
      'Open the calculator app': { name: 'calculator' },
    },
  },
  {
    tool: 'open_file',
    requests: {
      'Open ~/Documents/plan.pdf on the screen': { path: '~/Documents/plan.pdf' },
      'Open my Downloads folder in the file manager': { path: '~/Downloads' },
    },
  },
  {
    tool: 'open_link',
    requests: {
      'Open example.org in the browser': { url: 'https://example.org' },
      'Go to the website example.net': { url: 'https://example.net' },
    },
  },
  {
    tool: 'set_volume',
    requests: {
      'Set the volume to 20': { percent: 20 },
      'Speakers at half': { percent: 50 },
      'Put the sound on seventy percent': { percent: 70 },
      'Turn it up': { change: 10 },
      "I can't hear it, louder": { change: 10 },
      'Quieter, that is loud': { change: -10 },
      'Mute the sound': { muted: true },
      Unmute: { muted: false },
    },
  },
  {
    tool: 'set_brightness',
    requests: {
      'Set the brightness to 70': { percent: 70 },
      'Screen at 20 percent': { percent: 20 },
      'Make the screen brighter': { change: 10 },
      'The screen is too bright, dim it': { change: -10 },
    },
  },
  {
    tool: 'set_switch',
    requests: {
      'Turn on Bluetooth': { name: 'bluetooth', on: true },
      'Disable Bluetooth': { name: 'bluetooth', on: false },
      'Turn off the wifi': { name: 'wifi', on: false },
      'Enable wifi': { name: 'wifi', on: true },
      'Do not disturb on': { name: 'do_not_disturb', on: true },
    },
  },
  {
    tool: 'control_media',
    requests: {
      'Pause the music': { command: 'pause' },
      'Hold the video a moment': { command: 'pause' },
      'Resume the music': { command: 'play' },
      'Keep playing': { command: 'play' },
      'Skip this track': { command: 'next' },
      'Next song': { command: 'next' },
      'Go back a song': { command: 'previous' },
    },
  },
  {
    tool: 'now_playing',
    requests: {
      'What song is this?': {},
      'What is playing?': {},
      "What's the name of this track?": {},
      'Which artist am I listening to?': {},
    },
  },
  {
    tool: 'read_selection',
    requests: {
      'Summarise this': {},
      'Translate the selected text': {},
      'Explain what I highlighted': {},
    },
  },
  {
    tool: 'read_clipboard',
    requests: {
      'What is on my clipboard?': {},
      'Read what I copied': {},
    },
  },
  {
    tool: 'write_clipboard',
    requests: {
      'Copy see you soon to the clipboard': { text: 'see you soon' },
    },
  },
  {
    tool: 'notify',
    requests: {
      'Show a notification saying stretch': { title: 'stretch' },
    },
  },
  {
    tool: 'list_windows',
    requests: {
      'What windows are open?': {},
      'Which apps are running?': {},
      'Which programs do I have up?': {},
    },
  },
  {
    tool: 'focus_window',
    requests: {
      'Switch to the Chrome window': { window: 'Chrome' },
      'Bring Slack to the front': { window: 'Slack' },
    },
  },
  {
    tool: 'close_window',
    askedBy: /\b(close|quit|exit|shut|kill)\b/i,
    requests: {
      'Close the Chrome window': { window: 'Chrome' },
      'Quit Spotify': { window: 'Spotify' },
    },
  },
  {
    tool: 'system_status',
    requests: {
      'How much battery is left?': {},
      'How much disk space is free?': {},
      'How much RAM is in use?': {},
      'Is the wifi on?': {},
      'Is the laptop charging?': {},
    },
  },
  {
    tool: 'lock_screen',
    requests: {
      'Lock the screen': {},
      'Lock my laptop': {},
    },
  },
  {
    tool: 'power',
    askedBy: /\b(shut\w*|(turn|switch|power)\b.*\b(off|down)|restart|reboot|suspend|sleep)\b/i,
    requests: {
      'Shut down the computer': { action: 'power_off' },
      'Restart the computer': { action: 'restart' },
      Reboot: { action: 'restart' },
      'Put the laptop to sleep': { action: 'suspend' },
    },
  },
] satisfies ToolExamples[];
