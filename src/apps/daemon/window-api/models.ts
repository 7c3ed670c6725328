import { Downloads } from '../../../master/setup/downloads.ts';
import { ModelEditor } from '../../../master/setup/model-editor.ts';
import { viewModels } from '../../../master/setup/model-views.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { modelMethods } from '../../../protocol/window/models.ts';
import type { Jarvis } from '../assemble.ts';

export function modelHandlers({
  settings,
  keys,
  floor,
  master,
  choice,
}: Pick<Jarvis, 'settings' | 'keys' | 'floor' | 'master' | 'choice'>): WindowHandlers<
  keyof typeof modelMethods
> {
  const { models, store, quickRecogniser } = master;
  const editor = new ModelEditor({ settings, keys, floor, models, choice });
  const downloads = new Downloads({ settings, store, models, quickRecogniser, choice });
  return {
    models: () => viewModels({ settings, keys, models, store, choice }),
    testModel: (form) => editor.test(form),
    saveModel: ({ form, use }) => editor.save(form, use),
    useModel: ({ name }) => editor.use(name),
    removeModel: ({ name }) => editor.remove(name),
    async fetchModels() {
      await master.fetchHelpers();
      await models.check(choice.current);
    },
    downloads: () => downloads.list(),
    download: ({ id }) => downloads.fetch(id),
    cancelDownload: ({ id }) => downloads.cancel(id),
    removeDownload: ({ id }) => downloads.remove(id),
  };
}
