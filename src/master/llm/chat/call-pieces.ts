import { z } from 'zod';
import { parseJson } from '../plain-chat.ts';
import { filled, type Fields } from './replay.ts';

export const CallPiece = z.looseObject({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z
    .looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() })
    .nullish(),
});
type CallPiece = z.infer<typeof CallPiece>;

export interface StreamedCall {
  index: number | undefined;
  id: string;
  name: string;
  json: string;
  /** These hold whatever else came with the call. */
  fields: Fields;
  functionFields: Fields;
}

/**
 * Joins streamed pieces into calls. No one field tells which call a piece belongs to: servers leave out the index or
 * always send 0, leave out the id or always send the same, and repeat the name or send it in parts.
 */
export class CallPieces {
  readonly #toolNames: readonly string[];
  readonly #calls: StreamedCall[] = [];

  constructor(toolNames: readonly string[]) {
    this.#toolNames = toolNames;
  }

  add({ index, id, function: called, ...fields }: CallPiece): void {
    const { name, arguments: given, ...functionFields } = called ?? {};
    const input = given ?? '';
    const piece: StreamedCall = {
      index: index ?? undefined,
      id: id ?? '',
      name: name ?? '',
      json: typeof input === 'string' ? input : JSON.stringify(input),
      fields: filled({ ...fields, type: undefined }),
      functionFields: filled(functionFields),
    };
    const open = this.#likeliestFor(piece);
    if (!open || this.#startsAnother(open, piece)) {
      this.#calls.push(piece);
      return;
    }
    open.id ||= piece.id;
    if (piece.name !== open.name) open.name += piece.name;
    // Some gateways open each call with an empty object.
    open.json = open.json === '{}' && piece.json.trim() ? piece.json : open.json + piece.json;
    Object.assign(open.fields, piece.fields);
    Object.assign(open.functionFields, piece.functionFields);
  }

  /** A call that a server sends once more at the end must not run twice. */
  finish(): StreamedCall[] {
    const calls: StreamedCall[] = [];
    for (const call of this.#calls) {
      const first = calls.find((earlier) => repeats(call, earlier));
      if (first) Object.assign(first.fields, call.fields);
      else if (call.name !== '' || call.json.trim() !== '') calls.push(call);
    }
    return calls;
  }

  #likeliestFor({ index, id, name }: StreamedCall): StreamedCall | undefined {
    const hasPlace = (call: StreamedCall): boolean => index === undefined || call.index === index;
    const hasId = (call: StreamedCall): boolean => id !== '' && call.id === id;
    return (
      this.#calls.findLast((call) => hasPlace(call) && hasId(call)) ??
      this.#calls.findLast(hasPlace) ??
      // Some servers count the pieces, and not the calls.
      this.#calls.findLast((call) => name === '' && hasId(call) && !isWhole(call))
    );
  }

  #startsAnother(open: StreamedCall, { id, name }: StreamedCall): boolean {
    const hasOtherId = id !== '' && open.id !== '' && id !== open.id;
    if (name === '') return hasOtherId && isWhole(open);
    if (open.name === '') return false;
    if (hasOtherId || isWhole(open)) return true;
    const isRestOfName = this.#toolNames.some((known) => known.startsWith(open.name + name));
    return name !== open.name && !isRestOfName;
  }
}

function isWhole({ json }: StreamedCall): boolean {
  return json.trimEnd().endsWith('}') && parseJson(json) !== undefined;
}

function repeats(call: StreamedCall, earlier: StreamedCall): boolean {
  const isAlike =
    call.index === earlier.index && call.id === earlier.id && call.name === earlier.name;
  return isAlike && (call.json === '' || (call.id !== '' && call.json === earlier.json));
}
