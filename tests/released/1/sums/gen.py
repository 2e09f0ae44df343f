import sys

seed, index = map(int, sys.argv[1:])
print(f"2 1 0.5\n{seed % 1000} {index}\n1 {seed + 1}\n2 1\nab\nS.\n..\n##\n1 2 3\n1 2\n1\n1 set 1")
