import { localMaster } from '../local-master.ts';

export async function pull(): Promise<void> {
  using master = await localMaster('use defaults');
  await master.fetchSpeech();
}
