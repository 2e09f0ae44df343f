# The next prime is 282 further on.
print(436273009)
