# Rescans the whole string for each level of nesting, which is quadratic.
s = input()
while "abc" in s:
    s = s.replace("abc", "")
print(len(s))
