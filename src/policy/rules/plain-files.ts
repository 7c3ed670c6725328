// What Jarvis may create or move unasked once it has read untrusted text. These are lists of what is
// allowed, since no list of dangerous names is ever complete.
import { basename } from 'node:path';
import { isWithin } from '../../lib/places.ts';
import type { Territory } from '../territory.ts';

const ending = (names: string): RegExp =>
  new RegExp(`[^/]\\.(${names.split(/\s+/).join('|')})$`, 'i');

const DOCUMENT_OR_MEDIUM = ending(
  `txt text log md markdown csv tsv pdf rtf docx? xlsx? pptx? od[tspg] epub mobi azw3 djvu cb[zr] ics vcf eml srt vtt gpx
   jpe?g png gif webp avif hei[cf] jxl bmp tiff? raw dng cr[23] nef arw xcf psd kra
   mp3 flac og[gav] opus wav m4[abv] aac wma aiff? midi? mp4 mkv webm mov avi wmv mpe?g 3gp`,
);
/** These do nothing until the user opens them, so tidying them away changes nothing. Jarvis may not make one unasked. */
const DOWNLOAD = ending(`zip 7z rar tar t?gz t?xz bz2 zst iso img deb rpm apk dmg torrent
   html? svg xml json [ot]tf woff2? stl 3mf obj blend`);
/** They are named like documents, but a build tool or an agent acts on them. */
const INSTRUCTIONS =
  /^((.*[-_.])?(requirements|constraints)([-_.].*)?|CMakeLists|CMakeCache|conanfile|meson_options|entry_points)\.txt$|^(AGENTS?|CLAUDE(\.local)?|GEMINI|SKILL)\.md$/i;
const REMOVABLE_DISKS = ['/media', '/run/media', '/mnt'];

/** A folder that holds one of these is a code project. */
export const PROJECT_MARKER =
  /^(\.git|\.hg|\.svn|\.?venv|pyvenv\.cfg|node_modules|site-packages|package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|requirements\.txt|(GNU)?[mM]akefile|[jJ]ustfile|CMakeLists\.txt|meson\.build|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|mix\.exs|Dockerfile|flake\.nix|.+\.(sln|csproj))$/;

export function isPlainName(path: string): boolean {
  return (
    DOCUMENT_OR_MEDIUM.test(path) &&
    !INSTRUCTIONS.test(basename(path)) &&
    !/\/requirements\/[^/]+\.txt$/.test(path)
  );
}

export function isPlainOrDownload(path: string): boolean {
  return isPlainName(path) || (DOWNLOAD.test(path) && !PROJECT_MARKER.test(basename(path)));
}

/** A rename must not turn a document into something else. */
export function staysPlain(from: string, to: string): boolean {
  const kindOf = (path: string): string | undefined => DOWNLOAD.exec(path)?.[1]?.toLowerCase();
  return isPlainName(from)
    ? isPlainName(to)
    : isPlainOrDownload(to) && kindOf(from) !== undefined && kindOf(from) === kindOf(to);
}

/** The innermost of the user's ordinary folders that holds this path, with no hidden name in between. */
export function ordinaryFolderOf(
  path: string,
  { home, workspace, userFolders }: Territory,
): string | undefined {
  const [folder] = [home, workspace, ...userFolders, ...REMOVABLE_DISKS]
    .filter((one) => isWithin(path, one))
    .sort((a, b) => b.length - a.length);
  return folder === undefined || path.slice(folder.length).includes('/.') ? undefined : folder;
}
