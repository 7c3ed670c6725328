export interface ModelFile {
  /** Its name once installed. */
  name: string;
  /** Its path in the repository. */
  path: string;
  bytes: number;
  sha256: string;
}

export type ModelKind = 'recogniser' | 'voice';

export interface CatalogueEntry {
  id: string;
  kind: ModelKind;
  licence: string;
  /** On huggingface.co. */
  repository: string;
  files: ModelFile[];
}

type Fingerprint = [bytes: number, sha256: string];

function file(path: string, [bytes, sha256]: Fingerprint, name = path): ModelFile {
  return { name, path, bytes, sha256 };
}

function whisper(
  size: string,
  files: Record<'weights' | 'config' | 'generation', Fingerprint>,
): CatalogueEntry {
  return {
    id: `whisper-${size}`,
    kind: 'recogniser',
    licence: 'Apache-2.0',
    repository: `openai/whisper-${size}`,
    files: [
      file('config.json', files.config),
      file('generation_config.json', files.generation),
      file('vocab.json', [
        835_550,
        '8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9',
      ]),
      file('model.safetensors', files.weights),
    ],
  };
}

function piper(id: string, files: Record<'weights' | 'config', Fingerprint>): CatalogueEntry {
  const path = `${id.slice(0, 2)}/${id.replaceAll('-', '/')}/${id}.onnx`;
  return {
    id,
    kind: 'voice',
    licence: 'MIT',
    repository: 'rhasspy/piper-voices',
    files: [
      file(`${path}.json`, files.config, 'voice.json'),
      file(path, files.weights, 'voice.onnx'),
    ],
  };
}

/** Within each kind, in order of merit. */
export const CATALOGUE: readonly CatalogueEntry[] = [
  whisper('small', {
    weights: [966_995_080, '1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b'],
    config: [1_967, 'e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4'],
    generation: [3_868, '71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53'],
  }),
  whisper('base', {
    weights: [290_403_936, '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b'],
    config: [1_983, 'a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1'],
    generation: [3_807, '444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4'],
  }),
  whisper('tiny', {
    weights: [151_061_672, '7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395'],
    config: [1_983, 'ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98'],
    generation: [3_747, 'a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512'],
  }),
  piper('en_US-ljspeech-medium', {
    weights: [63_531_379, '6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22'],
    config: [4_972, '141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860'],
  }),
  piper('en_US-john-medium', {
    weights: [63_531_379, '789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988'],
    config: [4_965, 'af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a'],
  }),
  piper('en_GB-cori-high', {
    weights: [114_219_352, '470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903'],
    config: [4_963, '9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec'],
  }),
];
