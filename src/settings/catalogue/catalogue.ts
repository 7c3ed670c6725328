import { file, fileToConvert, type CatalogueEntry, type Fingerprint } from './entry.ts';
import { VOICES } from './voices.ts';

function qwen(size: string, gigabytes: number, weights: Fingerprint): CatalogueEntry {
  return {
    id: `qwen3-${size.toLowerCase()}`,
    kind: 'language',
    licence: 'Apache-2.0',
    repository: `Qwen/Qwen3-${size}-GGUF`,
    files: [file(`Qwen3-${size}-Q4_K_M.gguf`, weights, 'model.gguf')],
    gigabytes,
  };
}

function smol(
  size: string,
  gigabytes: number,
  files: Record<'weights' | 'config', Fingerprint>,
): CatalogueEntry {
  return {
    id: `smollm2-${size.toLowerCase()}`,
    kind: 'language',
    licence: 'Apache-2.0',
    repository: `HuggingFaceTB/SmolLM2-${size}-Instruct`,
    files: [
      file('config.json', files.config),
      file('tokenizer.json', [
        2_104_556,
        '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
      ]),
      file('tokenizer_config.json', [
        3_764,
        '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
      ]),
      fileToConvert('model.safetensors', files.weights),
    ],
    gigabytes,
    // The smallest models lose too much at four bits.
    conversion: size.endsWith('B') ? 'gguf-q4' : 'gguf-q8',
  };
}

function whisper(
  size: string,
  files: Record<'weights' | 'config' | 'generation', Fingerprint>,
): CatalogueEntry {
  const english = size.endsWith('.en');
  return {
    id: `whisper-${size}`,
    kind: 'recogniser',
    conversion: 'whisper',
    quick: size !== 'small',
    language: english ? 'en' : undefined,
    licence: 'Apache-2.0',
    repository: `openai/whisper-${size}`,
    files: [
      file('config.json', files.config),
      file('generation_config.json', files.generation),
      file(
        'tokenizer.json',
        english
          ? [2_405_679, '5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0']
          : [2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ),
      fileToConvert('model.safetensors', files.weights),
    ],
  };
}

/** Within each kind the best comes first, because the first that fits is the default. */
export const CATALOGUE: readonly CatalogueEntry[] = [
  qwen('8B', 30, [
    5_027_783_488,
    'd98cdcbd03e17ce47681435b5150e34c1417f50b5c0019dd560e4882c5745785',
  ]),
  qwen('4B', 7, [
    2_497_280_256,
    '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
  ]),
  smol('1.7B', 5, {
    weights: [3_422_777_952, 'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8'],
    config: [908, '994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea'],
  }),
  smol('360M', 2, {
    weights: [723_674_912, 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e'],
    config: [846, '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee'],
  }),
  smol('135M', 0, {
    weights: [269_060_552, '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c'],
    config: [861, '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a'],
  }),
  whisper('small', {
    weights: [966_995_080, '1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b'],
    config: [1_967, 'e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4'],
    generation: [3_868, '71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53'],
  }),
  whisper('base.en', {
    weights: [290_401_888, 'd4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5'],
    config: [1_937, '160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76'],
    generation: [1_531, 'c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f'],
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
  ...VOICES,
  {
    id: 'all-minilm-l6-v2',
    kind: 'embedder',
    licence: 'Apache-2.0',
    repository: 'Xenova/all-MiniLM-L6-v2',
    files: [
      file('tokenizer.json', [
        711_661,
        'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
      ]),
      file('tokenizer_config.json', [
        366,
        '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
      ]),
      file(
        'onnx/model_quantized.onnx',
        [22_972_370, 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1'],
        'model.onnx',
      ),
    ],
  },
];
