// A link holds a position or a game in its fragment: `#v1/fen/` and a FEN with `_` for its spaces, or `#v1/pgn/` and
// PGN, deflated and in URL-safe Base64. A browser never sends a fragment to a server.
import { t } from './words.js';

const VERSION = 'v1';
const LARGEST_MB = 8;

/** Whether the page's address works on this device alone. */
export const isLocal = () => ['', 'localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

/** @param {string} fragment */
const linkTo = (fragment) => `${location.href.split(/[?#]/)[0]}#${VERSION}/${fragment}`;

/** @param {string} fen */
export const positionLink = (fen) => linkTo(`fen/${fen.replaceAll(' ', '_')}`);

/** @param {Blob} pgn */
export async function gameLink(pgn) {
  if (pgn.size > LARGEST_MB << 20) throw new Error(t('A link can hold {} MB at most.', LARGEST_MB));
  const bytes = new Uint8Array(await new Response(pgn.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return linkTo(`pgn/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`);
}

/**
 * The fragment, if the text is one of our links, in any version.
 * @param {string} text
 */
export const fragmentOf = (text) => /^[^\s#]*#(v\d+\/\S*)$/.exec(text.trim())?.[1];

/**
 * Stops once there is more than a link may hold.
 * @param {string} base64
 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      size += chunk.length;
      if (size > LARGEST_MB << 20) stream.terminate();
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded)).blob();
}

/**
 * The text that a fragment holds. Throws the reason if there is none.
 * @param {string} fragment
 */
export async function readFragment(fragment) {
  const [version, kind, ...parts] = fragment.split('/');
  if (version !== VERSION) throw new Error(t('The link was made by a newer version of Chuhe.'));
  if (kind === 'fen') return new Blob([parts.join('/').replaceAll('_', ' ')]);
  const text = kind === 'pgn' && (await inflate(parts.join('/')).catch(() => null));
  if (!text) throw new Error(t('The link is damaged or incomplete.'));
  if (text.size > LARGEST_MB << 20) throw new Error(t('A link can hold {} MB at most.', LARGEST_MB));
  return text;
}
