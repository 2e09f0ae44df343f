version: 1
languages:
  python:
    allowance: {time_factor: 2, extra_time: 1s}
  pythonw:
    like: python
    name: Python for Windows
    extensions: [.pyw]
    environment: [FACTOR=1]
