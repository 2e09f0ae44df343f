rows = (["." * 50, "#" * 49 + ".", "." * 50, "." + "#" * 49] * 13)[:49]
rows[0] = "S" + rows[0][1:]
rows[-1] = rows[-1][:-1] + "T"
print(49, 50)
print("\n".join(rows))
