import { z } from 'zod';
import { Switch } from './inputs.ts';

const ModelId = z.string().max(100).optional();

export const voiceMethods = {
  /** Downloads the model first, and changes nothing if that fails. With no id, Jarvis chooses. */
  chooseSpeechModel: {
    input: z.object({ kind: z.enum(['voice', 'recogniser']), id: ModelId }),
    output: z.void(),
  },
  chooseLanguage: { input: z.object({ code: z.string().max(20) }), output: z.void() },
  /** Downloads the voice if need be, and ends once the sample has played. With no id, it is the voice in use. */
  playVoiceSample: { input: z.object({ id: ModelId }), output: z.void() },
  /** While it is on, the window gets `level` messages. */
  testMicrophone: { input: Switch, output: z.void() },
};
