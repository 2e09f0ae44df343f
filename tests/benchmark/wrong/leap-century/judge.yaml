# Print which day of its year a Gregorian date is.
reference: reference.py
input:
  - {year: 1583..9999, month: 1..12, day: 1..28}
tests: [{random: {}, count: 100}]
