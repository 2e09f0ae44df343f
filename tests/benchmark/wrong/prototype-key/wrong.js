// Uses a plain object as a set, though it inherits keys of its own.
function repeats(words) {
  const seen = {};
  let count = 0;
  for (const word of words) {
    if (seen[word]) count++;
    seen[word] = true;
  }
  return count;
}
