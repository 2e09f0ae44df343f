import json

values = list(range(100_000))
path = [0] + [place for value in values[1:] for place in (value, None)]
print(json.dumps(["Echo", "echoList", "echoTree"]))
print(json.dumps([[0, ""], [values], [path]]))
