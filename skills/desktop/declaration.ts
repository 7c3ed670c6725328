import { call, type SkillDeclaration, type SlotParser } from '../../src/skills/declaration-api.ts';

/** The volume changes by this many percent when the user names no amount. */
const STEP = 10;

/** Makes a slot that takes one of these words, each of which stands for a percentage. */
const percentFor =
  (meanings: Record<string, number>): SlotParser =>
  (word) =>
    Object.hasOwn(meanings, word) ? { percent: meanings[word] } : undefined;

export default {
  fragments: {
    track: '(song|track|item|episode|video)',
    media:
      '([<the>] (music|song|track|media|video|audio|podcast|playback|player|media player)|playing [[<the>] music])',
    volume: '[<the>] (volume|sound) [level]',
    level: '({percent} [percent]|{extreme} [volume])',
    step: '([by] {percent} [percent]|a (bit|little|little bit|notch))',
  },
  slots: {
    extreme: percentFor({ max: 100, maximum: 100, full: 100, half: 50 }),
    way: percentFor({ up: STEP, down: -STEP }),
    verb: percentFor({ increase: STEP, raise: STEP, decrease: -STEP, lower: -STEP, reduce: -STEP }),
    comparative: percentFor({ louder: STEP, quieter: -STEP, softer: -STEP }),
  },
  intents: {
    'volume.mute': {
      rules: [
        'mute [<volume>|[the] (audio|speakers|computer)]',
        'turn (off the sound|the sound off)',
      ],
      call: () => call('set_volume', { muted: true }),
    },
    'volume.unmute': {
      rules: [
        '(unmute|un mute) [<volume>|[the] (audio|speakers|computer)]',
        'turn (on the sound|the sound [back] on)',
      ],
      call: () => call('set_volume', { muted: false }),
    },
    'volume.set': {
      rules: [
        '[set|turn|change|put|make|increase|decrease|raise|lower|bring] [up|down] <volume> [up|down] (to|at) [the] <level>',
        '[set] <volume> <level>',
        '{extreme} volume',
      ],
      call: ({ percent }) => call('set_volume', { percent }),
    },
    'volume.change': {
      rules: [
        '[turn|bring] (<volume> {way}|{way} <volume>) [<step>]',
        'turn (it|<media>) {way} [<step>]',
        '{verb} <volume> [<step>]',
        '[make it] [a (bit|little)] {comparative}',
      ],
      call: ({ percent }) => call('set_volume', { change: percent }),
    },
    'media.pause': {
      rules: ['pause [it|<media>]', 'stop <media>'],
      call: () => call('control_media', { command: 'pause' }),
    },
    'media.resume': {
      rules: ['(resume|unpause) [it|<media>]', '(continue|keep) <media>', 'play [the music]'],
      call: () => call('control_media', { command: 'play' }),
    },
    'media.next': {
      rules: ['[play|(go|skip) to] [the] next [<track>]', 'skip [[<the>] <track>|this|it]'],
      call: () => call('control_media', { command: 'next' }),
    },
    'media.previous': {
      rules: [
        '[play|go [back] to|back to] [the] previous [<track>]',
        '(replay|play|go back to) [the] last <track> [again]',
        'replay [[the] previous <track>]',
        'go back (a|1) <track>',
      ],
      call: () => call('control_media', { command: 'previous' }),
    },
    'app.open': {
      rules: ['(open [up]|launch|start|run) {application}'],
      call: ({ name }) => call('open_app', { name }),
    },
  },
} satisfies SkillDeclaration;
