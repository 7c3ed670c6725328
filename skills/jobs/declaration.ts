import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Background jobs',
    icon: 'Hourglass',
    description: 'Carries on with long work while you do something else.',
  },
  fragments: { end: '(cancel|stop|end|kill)', job: '(job|background (job|task))' },
  slots: { id: (words) => (/^[1-9]\d{0,8}$/.test(words) ? { id: Number(words) } : undefined) },
  intents: {
    'job.cancel_all': {
      rules: ['<end> (all [of] [<the>]|<the>) [background] jobs'],
      call: () => call('cancel_job', { all: true }),
    },
    'job.cancel': {
      rules: ['<end> [<the>] <job> [[number] {id}]'],
      example: 'Cancel the background job',
      call: ({ id }) => call('cancel_job', { id }),
    },
    'job.list': {
      rules: [
        '(list|show [me]) [<the>] [background] jobs',
        '(what|which) [background] jobs are running',
        'what is running in the background',
      ],
      example: 'What is running in the background?',
      call: () => call('list_jobs'),
    },
    'job.background': {
      rules: [
        '((do|run|finish|continue) [that|it|this]|carry on|go on|keep going) in the background',
        '(send|move|put) (that|it|this) (to|in|into) the background',
      ],
      example: 'Do that in the background',
      call: () => call('send_to_background'),
    },
  },
} satisfies SkillDeclaration;
