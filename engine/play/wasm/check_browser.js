// Takes the warning before it out of the page, if the browser can run the board. Old browsers must understand this file.
(function () {
  // A module with one function, which returns a vector.
  const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  const warning = document.getElementById('unsupported');
  const isRecent = 'DecompressionStream' in window && 'togglePopover' in HTMLElement.prototype;
  if (warning && isRecent && 'WebAssembly' in window && WebAssembly.validate(new Uint8Array(SIMD))) warning.remove();
})();
