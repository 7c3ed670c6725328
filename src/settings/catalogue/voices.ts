import { file, fileToConvert, type CatalogueEntry, type Fingerprint } from './entry.ts';

/** The title is the speaker's name, or that of the recordings where the speaker isn't named, and then the accent. */
function piper(
  id: string,
  title: string,
  files: Record<'weights' | 'config', Fingerprint>,
): CatalogueEntry {
  const path = `${id.slice(0, 2)}/${id.replaceAll('-', '/')}/${id}.onnx`;
  return {
    id,
    title,
    kind: 'voice',
    conversion: 'piper',
    languages: [id.slice(0, 2)],
    licence: 'MIT',
    repository: 'rhasspy/piper-voices',
    revision: '787e2bde51f316fdd6727dbe37b765f37c766413',
    files: [
      file(`${path}.json`, files.config, 'voice.json'),
      fileToConvert(path, files.weights, 'voice.onnx'),
    ],
  };
}

export const VOICES = [
  piper('en_US-ljspeech-medium', 'Linda, American English', {
    weights: [63_531_379, '6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22'],
    config: [4_972, '141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860'],
  }),
  piper('en_US-john-medium', 'John, American English', {
    weights: [63_531_379, '789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988'],
    config: [4_965, 'af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a'],
  }),
  piper('en_GB-cori-high', 'Cori, British English', {
    weights: [114_219_352, '470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903'],
    config: [4_963, '9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec'],
  }),
  piper('de_DE-thorsten-medium', 'Thorsten, German', {
    weights: [63_221_984, 'e2fe077168bfe802e951e717dfa85873'],
    config: [6_455, 'dac4f7530c978753aeb40f214245659f'],
  }),
  piper('es_ES-davefx-medium', 'Dave, European Spanish', {
    weights: [63_221_984, '0e0aa6d60c4cf692f86c27ee31801e01'],
    config: [6_175, '8e9cb5395dc87dea98b87406b407c963'],
  }),
  piper('fr_FR-siwis-medium', 'Siwis, French', {
    weights: [63_221_984, 'bb8456dcd54ce8143ee62c19bf2d4b41'],
    config: [6_369, '9b6d1fac88510aa90c0cfc5a74e224fe'],
  }),
  piper('it_IT-paola-medium', 'Paola, Italian', {
    weights: [63_221_984, 'a30ce2075673dad72e1b80847ba47543'],
    config: [6_114, 'f1cd952cef30216fe657e162f3404512'],
  }),
  piper('nl_NL-pim-medium', 'Pim, Dutch', {
    weights: [63_221_984, 'c494ac660a19ab87c7099ca66f619328'],
    config: [6_288, '0ead1c021e41c7c3a3889010c5357c75'],
  }),
  piper('pl_PL-gosia-medium', 'Gosia, Polish', {
    weights: [63_221_984, '5c52ba9b689945eb1b4efa7531d6cb49'],
    config: [6_131, '5fc8335375e53d5bee8bb99363a78fe0'],
  }),
  piper('pt_BR-faber-medium', 'Faber, Brazilian Portuguese', {
    weights: [63_221_984, '9bf6f0670e3651512a786434bd0a6efe'],
    config: [6_257, 'ab7990a354da6eca95f2f259f8f6464a'],
  }),
  piper('ru_RU-denis-medium', 'Denis, Russian', {
    weights: [63_221_984, '0fdddcfaf23c01e9804bab8004e7d725'],
    config: [6_196, 'f4932d114829349b68007cbf4ee5147e'],
  }),
  piper('sv_SE-nst-medium', 'NST, Swedish', {
    weights: [63_104_526, '20266cf58e93ca2140444b77398aea04'],
    config: [4_157, '3a95d9b88bb3214bf4d0d7fcf8a1aea9'],
  }),
  piper('cs_CZ-jirka-medium', 'Jirka, Czech', {
    weights: [63_221_984, '401f2032bfcd322626560c92462a211d'],
    config: [6_154, 'a7fd2172d55ad75dccd398adb0494698'],
  }),
  piper('da_DK-talesyntese-medium', 'Talesyntese, Danish', {
    weights: [63_201_294, '9c05494a3e0c1136337581e01222395d'],
    config: [4_878, '8a56843f52992e490f062e68c14fa193'],
  }),
  piper('fi_FI-harri-medium', 'Harri, Finnish', {
    weights: [63_221_984, 'fb33320d3cc15c9a286181e5880ad130'],
    config: [6_079, '7f460beb64d60d53ed38a6b4196fa622'],
  }),
];
