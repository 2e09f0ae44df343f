import os
import sys

print(len(sys.stdin.read().split()) * int(os.environ["FACTOR"]))
