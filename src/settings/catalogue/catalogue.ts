import { file, fileToConvert, type CatalogueEntry, type Fingerprint } from './entry.ts';
import { RECOGNISERS } from './recognisers.ts';
import { VOICES } from './voices.ts';

function qwen(
  size: string,
  gigabytes: number,
  revision: string,
  weights: Fingerprint,
): CatalogueEntry {
  return {
    id: `qwen3-${size.toLowerCase()}`,
    title: `Qwen3 ${size}`,
    kind: 'language',
    licence: 'Apache-2.0',
    repository: `Qwen/Qwen3-${size}-GGUF`,
    revision,
    files: [file(`Qwen3-${size}-Q4_K_M.gguf`, weights, 'model.gguf')],
    gigabytes,
  };
}

function smol(
  size: string,
  gigabytes: number,
  revision: string,
  files: Record<'weights' | 'config', Fingerprint>,
): CatalogueEntry {
  return {
    id: `smollm2-${size.toLowerCase()}`,
    title: `SmolLM2 ${size}`,
    kind: 'language',
    licence: 'Apache-2.0',
    repository: `HuggingFaceTB/SmolLM2-${size}-Instruct`,
    revision,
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

/** Within each kind the best comes first, because the first that fits is the default. */
export const CATALOGUE: readonly CatalogueEntry[] = [
  qwen('8B', 30, '7c41481f57cb95916b40956ab2f0b139b296d974', [
    5_027_783_488,
    'd98cdcbd03e17ce47681435b5150e34c1417f50b5c0019dd560e4882c5745785',
  ]),
  qwen('4B', 7, 'bc640142c66e1fdd12af0bd68f40445458f3869b', [
    2_497_280_256,
    '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
  ]),
  smol('1.7B', 5, '31b70e2e869a7173562077fd711b654946d38674', {
    weights: [3_422_777_952, 'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8'],
    config: [908, '994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea'],
  }),
  smol('360M', 2, 'a10cc1512eabd3dde888204e902eca88bddb4951', {
    weights: [723_674_912, 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e'],
    config: [846, '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee'],
  }),
  smol('135M', 0, '12fd25f77366fa6b3b4b768ec3050bf629380bac', {
    weights: [269_060_552, '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c'],
    config: [861, '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a'],
  }),
  ...RECOGNISERS,
  ...VOICES,
  {
    id: 'all-minilm-l6-v2',
    title: 'MiniLM',
    kind: 'embedder',
    licence: 'Apache-2.0',
    repository: 'Xenova/all-MiniLM-L6-v2',
    revision: '751bff37182d3f1213fa05d7196b954e230abad9',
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
