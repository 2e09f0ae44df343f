# Uses Fermat's test, which Carmichael numbers pass.
BASES = (2, 3, 5, 7, 11, 13)


def is_prime(n):
    return n in BASES or all(pow(a, n - 1, n) == 1 for a in BASES)


for _ in range(int(input())):
    print("YES" if is_prime(int(input())) else "NO")
