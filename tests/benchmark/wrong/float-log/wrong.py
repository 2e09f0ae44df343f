# Truncates a floating-point logarithm, which falls just short at some exact powers.
import math

n, b = map(int, input().split())
print(int(math.log(n, b)) + 1)
