import type { ScriptedModel } from './model.ts';
import type { Room } from './room.ts';

/** A turn is committed when the pipeline decides that the user has finished, and acts on their words. */
export interface CommittedTurn {
  at: number;
  heard: string;
  /** This is false for an instant command. */
  answeredByModel: boolean;
}

export interface Pipeline {
  /** Resolves when it is ready for an utterance. */
  listen(): Promise<void>;
  /** Gives the turns that it has committed since `listen`. */
  turns(): CommittedTurn[];
  /** Tells whether it is still working on what it heard, so that another turn may follow. */
  isBusy?: () => boolean;
  /** Ends the reply early, if it can. */
  stop(): Promise<void>;
}

/** Each pipeline has a room and a model to itself, so that several can stay running and take turns. */
export interface Setup<P extends Pipeline = Pipeline> {
  name: string;
  room: Room;
  model: ScriptedModel;
  pipeline: P;
}

/** A pipeline that sends nothing early commits a turn with each request. */
export function requestsAsTurns({ requests }: ScriptedModel): CommittedTurn[] {
  return requests.map(({ at, heard }) => ({ at, heard, answeredByModel: true }));
}
