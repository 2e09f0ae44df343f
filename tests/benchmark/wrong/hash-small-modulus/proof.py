import random

random.seed(1)
seen = {}
while True:
    word = "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=10))
    h = sum(ord(c) * 31 ** (9 - i) for i, c in enumerate(word)) % (10**9 + 7)
    if seen.setdefault(h, word) != word:
        print(2, seen[h], word, sep="\n")
        break
