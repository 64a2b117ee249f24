/** Made by the build (make_glyphs.cpp): each character's SVG path, centred on the origin, 1000 units to the em. */
export const GLYPHS: Record<string, string>;
