# Compares only the sums and the sums of squares.
def fingerprint(line):
    values = list(map(int, line.split()))
    return sum(values), sum(x * x for x in values)


input()
print("YES" if fingerprint(input()) == fingerprint(input()) else "NO")
