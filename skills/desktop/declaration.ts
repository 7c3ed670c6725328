import {
  call,
  MEDIA_WORDS,
  readMediaRequest,
  type Intent,
  type MediaRequest,
  type SkillDeclaration,
  type SlotParser,
} from '../../src/skills/declaration-api.ts';
import { OPENING_WORDS, readApplication } from './application-requests.ts';
import { asksForCurrentTrack, CURRENT_TRACK_WORDS } from './track-requests.ts';
import { readLevel, readVolumeRequest, STEP, VOLUME_WORDS } from './volume-requests.ts';

const learnedVolume = (intent: string): Intent['learned'] => ({
  keywords: VOLUME_WORDS,
  family: 'volume',
  read({ words }) {
    const request = readVolumeRequest(words);
    return request?.intent === intent ? request.slots : undefined;
  },
});

const learnedMedia = (wish: MediaRequest['wish']): Intent['learned'] => ({
  keywords: MEDIA_WORDS,
  family: 'media',
  read: (said) => (readMediaRequest(said)?.wish === wish ? {} : undefined),
});

/** The tool locks only this computer's screen, and only at once. */
const OTHER_LOCKING =
  /\b(doors?|car|gate|house|windows|phone|card|account|file|folder|caps|wallpaper|password|minutes?|seconds?|hours?|when|after|at \d+)\b|^(is|did|what|change)\b/;

/** Makes a slot that takes one of these words, each of which stands for a percentage. */
const percentFor =
  (meanings: Record<string, number>): SlotParser =>
  (word) =>
    Object.hasOwn(meanings, word) ? { percent: meanings[word] } : undefined;

export default {
  about: {
    title: 'Desktop',
    icon: 'AppWindow',
    description: 'Opens applications, and controls windows, sound, brightness and power.',
  },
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
      learned: learnedVolume('volume.mute'),
      rules: [
        'mute [<volume>|[the] (audio|speakers|computer)]',
        'turn (off the sound|the sound off)',
        'no (sound|audio)',
      ],
      call: () => call('set_volume', { muted: true }),
    },
    'volume.unmute': {
      learned: learnedVolume('volume.unmute'),
      rules: [
        '(unmute|un mute) [<volume>|[the] (audio|speakers|computer)]',
        'turn (on the sound|the sound [back] on)',
      ],
      call: () => call('set_volume', { muted: false }),
    },
    'volume.set': {
      learned: learnedVolume('volume.set'),
      rules: [
        '[set|turn|change|put|make|increase|decrease|raise|lower|bring] [up|down] <volume> [up|down] (to|at) [the] <level>',
        '[set] <volume> <level>',
        '{extreme} volume',
      ],
      ask: ({ percent }) =>
        percent === undefined
          ? { text: 'To what level, from 0 to 100?', take: ({ words }) => readLevel(words) }
          : undefined,
      call: ({ percent }) => call('set_volume', { percent }),
    },
    'volume.change': {
      learned: learnedVolume('volume.change'),
      rules: [
        '[turn|bring] (<volume> {way}|{way} <volume>) [<step>]',
        'turn (it|<media>) {way} [<step>]',
        '{verb} <volume> [<step>]',
        '[make it] [a (bit|little)] {comparative}',
      ],
      example: 'Turn the volume down',
      call: ({ percent }) => call('set_volume', { change: percent }),
    },
    'media.pause': {
      learned: learnedMedia('pause'),
      rules: ['pause [it|<media>]', 'stop <media>', 'no more music'],
      example: 'Pause the music',
      call: () => call('control_media', { command: 'pause' }),
    },
    'media.resume': {
      learned: learnedMedia('resume'),
      rules: ['(resume|unpause) [it|<media>]', '(continue|keep) <media>', 'play [the music]'],
      call: () => call('control_media', { command: 'play' }),
    },
    'media.next': {
      learned: learnedMedia('next'),
      rules: ['[play|(go|skip) to] [the] next [<track>]', 'skip [[<the>] <track>|this|it]'],
      call: () => call('control_media', { command: 'next' }),
    },
    'media.previous': {
      learned: learnedMedia('previous'),
      rules: [
        '[play|go [back] to|back to] [the] previous [<track>]',
        '(replay|play|go back to) [the] last <track> [again]',
        'replay [[the] previous <track>]',
        'go back (a|1) <track>',
      ],
      call: () => call('control_media', { command: 'previous' }),
    },
    'media.current': {
      learned: {
        keywords: CURRENT_TRACK_WORDS,
        read: ({ words }) => (asksForCurrentTrack(words) ? {} : undefined),
      },
      example: 'What song is this?',
      call: () => call('now_playing'),
    },
    'screen.lock': {
      learned: {
        keywords: /\b(lock|locked|lockscreen)\b/,
        read: ({ words }) => (OTHER_LOCKING.test(words) ? undefined : {}),
      },
      example: 'Lock the screen',
      call: () => call('lock_screen'),
    },
    'app.open': {
      learned: { keywords: OPENING_WORDS, read: readApplication },
      example: 'Open the browser',
      rules: ['(open [up]|launch|start|run) {application}'],
      call: ({ name }) => call('open_app', { name }),
    },
  },
  roles: { opensFiles: 'open_file', controlsMedia: 'control_media' },
  vocabulary: async ({ applications }) => (await applications()).map(({ name }) => name),
} satisfies SkillDeclaration;
