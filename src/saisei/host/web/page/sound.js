// The mixer behind host/web/speaker.py. A browser allows no sound before the first gesture.

import { say } from "./notices.js";

const MOST_EFFECTS = 32;
const LATEST_MILLISECONDS = 250; // an effect whose file takes longer than this is left out

/** @typedef {[voice: number, clip: number, repeat: boolean, played: number, rate: number, left: number, right: number]} Wanted */

/**
 * Lead a source to the speakers, through a gain for each side.
 * @param {AudioBufferSourceNode} source
 * @param {number[]} levels
 */
function connect(source, levels) {
  const { context, buffer } = source;
  const [sides, joined] = [context.createChannelSplitter(2), context.createChannelMerger(2)];
  const gains = levels.map((gain) => new GainNode(context, { gain }));
  gains.forEach((gain, side) => {
    sides.connect(gain, buffer?.numberOfChannels === 1 ? 0 : side).connect(joined, 0, side);
  });
  source.connect(sides);
  joined.connect(context.destination);
  return { gains, joined };
}

export class Sound {
  /** @type {AudioContext | null} */
  context = null;
  /** @type {Map<number, AudioBuffer>} */
  #clips = new Map();
  /** @type {Map<number, Promise<void>>} */
  #decoding = new Map();
  /** @type {Map<number, {source: AudioBufferSourceNode, gains: GainNode[], joined: AudioNode}>} */
  #voices = new Map();
  /** @type {Set<AudioBufferSourceNode>} the oldest is first */
  #effects = new Set();

  /** @param {(path: string) => Promise<Blob>} read */
  constructor(read) {
    this.read = read;
    for (const kind of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
      addEventListener(kind, () => this.#wake(), true);
    }
  }

  #wake() {
    this.context ??= new AudioContext();
    this.context.resume();
  }

  /**
   * @param {number} clip
   * @param {Uint8Array} bytes stereo, of 16 bits
   * @param {number} sampleRate
   */
  keep(clip, bytes, sampleRate) {
    const samples = new Int16Array(bytes.buffer);
    const buffer = new AudioBuffer({
      length: samples.length / 2 || 1,
      numberOfChannels: 2,
      sampleRate,
    });
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let index = 0; 2 * index < samples.length; index++)
        levels[index] = samples[2 * index + side] / 32768;
    }
    this.#clips.set(clip, buffer);
  }

  /**
   * @param {number} clip
   * @param {string} path
   * @param {string} name as the game spelt it
   */
  decode(clip, path, name) {
    const decoding = async () => {
      const data = await (await this.read(path)).arrayBuffer();
      const buffer = await new OfflineAudioContext(2, 1, 44_100)
        .decodeAudioData(data)
        .catch(() => null);
      if (!buffer) say(`${name} is damaged, or is not a sound that this browser plays.`);
      if (this.#decoding.delete(clip) && buffer) this.#clips.set(clip, buffer);
    };
    this.#decoding.set(clip, decoding());
  }

  /** @param {number} clip */
  forget(clip) {
    this.#clips.delete(clip);
    this.#decoding.delete(clip);
  }

  /**
   * @param {number} clip
   * @param {number} playbackRate
   * @param {number} left
   * @param {number} right
   */
  play(clip, playbackRate, left, right) {
    const [context, buffer, asked] = [this.context, this.#clips.get(clip), performance.now()];
    this.#decoding.get(clip)?.then(() => {
      if (performance.now() < asked + LATEST_MILLISECONDS)
        this.play(clip, playbackRate, left, right);
    });
    if (context?.state !== "running" || !buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const { joined } = connect(source, [left, right]);
    source.onended = () => {
      joined.disconnect();
      this.#effects.delete(source);
    };
    source.start();
    const [oldest] = this.#effects.add(source);
    if (this.#effects.size > MOST_EFFECTS && this.#effects.delete(oldest)) oldest.stop();
  }

  /** @param {string} json the voices that should sound now */
  follow(json) {
    /** @type {Wanted[]} */
    const wanted = JSON.parse(json);
    for (const [number, { source, joined }] of this.#voices) {
      if (wanted.some(([voice]) => voice === number)) continue;
      source.stop();
      joined.disconnect();
      this.#voices.delete(number);
    }
    const { context } = this;
    if (context?.state !== "running") return;
    for (const [number, clip, loop, played, playbackRate, ...levels] of wanted) {
      const [voice, buffer] = [this.#voices.get(number), this.#clips.get(clip)];
      if (voice) {
        voice.source.playbackRate.value = playbackRate;
        for (const side of [0, 1]) voice.gains[side].gain.value = levels[side];
      } else if (buffer) {
        const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate });
        source.start(0, loop ? played % buffer.duration : played);
        this.#voices.set(number, { source, ...connect(source, levels) });
      }
    }
  }
}
