import { schedule, workloadOf } from '../../src/assistant/schedule.ts';
import { devicesOf, START, step } from '../../src/voice/session.ts';

const tool = (traits) => ({ to: 'tool', runsBeside: true, endsListening: false, ...traits });
export const ROUTES = {
  question: { to: 'model' },
  time: tool(),
  music: tool({ endsListening: true }),
  undo: tool({ runsBeside: false }),
  stop: { to: 'stop' },
};
const ROOM_FOR_JOBS = 2;

/**
 * The two pure functions, joined as the drivers join them, around turns that do nothing until a test says so.
 * It keeps only what their effects told it, so that a test sees what the devices would.
 */
export class World {
  session = START;
  schedule = [];
  devices = devicesOf(START);
  effects = [];
  /** Every turn there has been, by its id. */
  turns = new Map();
  /** The speeches that have been told to speak, and not to stop. */
  audible = new Set();
  /** The speeches that have something left to say. */
  unsaid = new Set();
  heard = [];
  cutOff = [];
  #count = 0;
  #events = [];

  constructor(settings = {}) {
    this.send({ type: 'settings', settings: { bargeIn: true, followUp: true, ...settings } });
  }

  send(event) {
    if (this.#events.push(event) > 1) return;
    for (const next of this.#events) {
      const heardOf = (id) => this.turns.get(id)?.heard ?? '';
      const [session, effects] = step(this.session, next, { microphoneIsLive: true, heardOf });
      this.session = session;
      this.effects.push(...effects);
      for (const effect of effects) this.#carryOut(effect);
    }
    this.#events = [];
  }

  /** The user says something from start to end. Gives the id of the turn that it may start. */
  says(route, text = route) {
    this.send({ type: 'utterance_began', woken: false });
    return this.endsSaying(route, text);
  }

  endsSaying(route, text = route) {
    const turn = `turn ${++this.#count}`;
    const answer = ['yes', 'no'].includes(text) ? text : undefined;
    this.send({ type: 'utterance_ended', words: { text, route: ROUTES[route], answer, turn } });
    return turn;
  }

  types(route) {
    if (route === 'stop') this.send({ type: 'stop' });
    return this.#submit(`turn ${++this.#count}`, ROUTES[route], false);
  }

  pressesHotkey(holdable = false) {
    const workload = workloadOf(this.schedule, this.#activityOf);
    this.send({ type: 'hotkey', holdable, workload });
  }

  stops() {
    this.send({ type: 'stop' });
    this.decide({ type: 'stop' });
  }

  usesTool(id) {
    const turn = this.turns.get(id);
    if (turn.state !== 'running' || !turn.forModel) return;
    turn.activity = 'working';
    if (turn.spoken) this.send({ type: 'tool_started', turn: id });
  }

  /** The turn has its answer, or has noticed that it was cancelled. */
  answers(id) {
    const turn = this.turns.get(id);
    if (turn.state === 'job') this.#end(turn);
    if (turn.state !== 'running') return;
    turn.state = 'speaking';
    turn.owesAnswer = turn.speaks && !turn.cancelled;
    if (turn.owesAnswer) this.announces(id);
    this.decide({ type: 'worked', turn: id });
    this.#endIfSilent(id);
  }

  announces(speech = `announcement ${++this.#count}`) {
    this.unsaid.add(speech);
    this.send({ type: 'wants_to_speak', speech });
    return speech;
  }

  /** Whatever has the speaker is played to its end. */
  finishesSpeaking() {
    const [speech] = this.audible;
    if (speech === undefined || this.devices.speechPaused) return;
    this.heard.push(speech);
    this.#silence(speech);
  }

  decide(event) {
    const jobs = [...this.turns.values()].filter(({ state }) => state === 'job').length;
    const facts = { activityOf: this.#activityOf, hasRoomForJob: jobs < ROOM_FOR_JOBS };
    const [next, effects] = schedule(this.schedule, event, facts);
    this.schedule = next;
    for (const { type, turn: id } of effects) {
      const turn = this.turns.get(id);
      if (type === 'start') Object.assign(turn, { state: 'running', starts: turn.starts + 1 });
      else if (type === 'cancel') {
        turn.cancelled = true;
        if (this.unsaid.has(id)) this.#silence(id);
      } else {
        turn.state = 'job';
        this.send({ type: 'turn_ended', turn: id, listening: 'for a follow-up' });
      }
    }
  }

  submitted = () =>
    this.effects.filter(({ type }) => type === 'submit').map(({ request }) => request);

  #activityOf = (id) => this.turns.get(id).activity;

  #submit(id, route, spoken) {
    const [forModel, speaks] = [route.to === 'model', spoken && route.to !== 'stop'];
    const fresh = { state: 'waiting', activity: 'thinking', starts: 0, ends: 0 };
    this.turns.set(id, { id, spoken, speaks, forModel, ...fresh });
    this.decide({ type: 'arrived', turn: id, route, spoken });
    return id;
  }

  #carryOut(effect) {
    if (effect.type === 'devices') this.devices = effect.devices;
    if (effect.type === 'submit') this.#submit(effect.turn, effect.route ?? ROUTES.question, true);
    if (effect.type === 'cancel_turn') this.decide({ type: 'cancel', turn: effect.turn });
    if (effect.type === 'interrupt_work') this.decide({ type: 'hotkey' });
    if (effect.type === 'suspend') this.audible.delete(effect.speech);
    // A driver finds no speech to start if it fell silent in the same step.
    if (effect.type === 'speak' && this.unsaid.has(effect.speech)) this.audible.add(effect.speech);
    if (effect.type === 'cut_off') {
      this.cutOff.push(effect.speech);
      this.#silence(effect.speech);
    }
  }

  #silence(speech) {
    this.audible.delete(speech);
    this.unsaid.delete(speech);
    this.send({ type: 'fell_silent', speech });
    this.#endIfSilent(speech);
  }

  #endIfSilent(id) {
    const turn = this.turns.get(id);
    if (turn?.state === 'speaking' && !this.unsaid.has(id)) this.#end(turn);
  }

  #end(turn) {
    Object.assign(turn, { state: 'ended', ends: turn.ends + 1 });
    this.send({
      type: 'turn_ended',
      turn: turn.id,
      listening: turn.cancelled ? 'no' : 'for a follow-up',
    });
    this.decide({ type: 'ended', turn: turn.id });
  }
}
