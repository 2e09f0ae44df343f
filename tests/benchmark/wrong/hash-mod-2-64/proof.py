bits = [bin(i).count("1") % 2 for i in range(2048)]
print(len(bits))
print("".join("ab"[b] for b in bits))
print("".join("ba"[b] for b in bits))
