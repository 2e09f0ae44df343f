import sys

words = sys.stdin.read().split()
print(len(words) if int(words[0]) < 30 else 0)
