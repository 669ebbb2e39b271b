description: A packet for each wheel (ERUS, erus-vsss-cpp)
baud: 4800
range: 255
frame:
  - 0x00
  - {value: id}
  - {value: wheel, texts: {left: l, right: r}}
  - {value: speed, as: uint8, scale: 0.5, round: toward-zero, offset: 128}
stop:
  - 0x00
  - {value: id}
  - {text: s}
  - 0x80
