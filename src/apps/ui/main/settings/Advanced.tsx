import { CloudDownload, FileCog, Footprints, Gauge, Image, MemoryStick, TextQuote } from 'lucide';
import type { JSX } from 'preact';
import { Editor } from '../memory/Editor.tsx';
import { Group } from '../widgets/Group.tsx';
import { useIsSearching } from '../widgets/row-search.ts';
import { Row } from '../widgets/Row.tsx';
import { SettingText, useSettings } from './setting-rows.tsx';

function faultOfSource(text: string): string | undefined {
  const isAddress = /^https?:\/\//.test(text) && URL.canParse(text);
  if (isAddress || /^(\/|~\/|~$)/.test(text)) return undefined;
  return 'Type an address that starts with https://, or a folder that starts with / or ~/.';
}

export function Advanced(): JSX.Element {
  const { values } = useSettings().view;
  const isSearching = useIsSearching();
  return (
    <>
      <Group title="Limits of one request" description="An empty box goes back to the usual value.">
        <SettingText
          path="limits.steps"
          kind="number"
          icon={Footprints}
          title="Steps for one request"
          description="The model is asked once for each step of its work."
        />
        <SettingText
          path="limits.tokens"
          kind="number"
          icon={Gauge}
          title="Tokens for one request"
          description="This counts all that the model newly reads and writes."
        />
        <SettingText
          path="limits.reply_tokens"
          kind="number"
          icon={TextQuote}
          title="Tokens for one answer"
          description="A longer answer is cut off."
        />
      </Group>
      <Group title="Resources">
        <SettingText
          path="model_source"
          icon={CloudDownload}
          title="Download models from"
          description="This is a mirror's address, or a folder."
          placeholder="https://huggingface.co"
          faultOf={faultOfSource}
        />
        {values['speech_to_text.provider'] === 'embedded' && (
          <SettingText
            path="speech_to_text.unload_after_minutes"
            kind="number"
            icon={MemoryStick}
            title="Free the recogniser's memory after"
            description="It loads again while you speak."
          >
            <span class="quiet unit">minutes</span>
          </SettingText>
        )}
        <SettingText
          path="computer_use.screenshot_size"
          kind="number"
          icon={Image}
          title="Size of screenshots"
          description="The model sees your screen with this longest side, from 320 to 2000."
        >
          <span class="quiet unit">pixels</span>
        </SettingText>
      </Group>
      <Group title="Settings file">
        <Row
          icon={FileCog}
          title="All settings as text"
          description="This is config.yaml. It also holds the settings that have no form, such as speech servers."
          below={!isSearching && <Editor name="config.yaml" />}
        />
      </Group>
    </>
  );
}
