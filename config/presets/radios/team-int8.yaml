description: One frame for five robots, a signed byte for each wheel (KRSSG, kgpkubs-mirosot)
baud: 38400
range: 127
frame:
  - {value: team, codes: {blue: 0x7E, yellow: 0x7F}}
  - robots: [0, 1, 2, 3, 4]
    each:
      - {value: left, as: int8}
      - {value: right, as: int8}
  - 0x00
