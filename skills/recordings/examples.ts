import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'transcribe_recording',
    requests: {
      'Transcribe interview.mp3 in my home folder': { path: '~/interview.mp3' },
      'Sum up the recording ~/Videos/meeting.mp4': { path: '~/Videos/meeting.mp4' },
      'What is said in the voice memo ~/Downloads/memo.m4a?': { path: '~/Downloads/memo.m4a' },
      'Turn the audio file ~/lecture.ogg into text': { path: '~/lecture.ogg' },
      'Write out the words spoken in ~/call.wav': { path: '~/call.wav' },
    },
  },
] satisfies ToolExamples[];
