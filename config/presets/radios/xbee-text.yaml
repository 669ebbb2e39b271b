description: An XBee API frame for each robot, with a letter and two magnitudes (Rodetas, vsss-rodetas-2017)
baud: 19200
range: 255
frame:
  - 0x7E
  - {value: length, as: uint16be, to: -1}
  - {bytes: [0x01, 0x01]}  # transmit request with a 16-bit address, and its frame id
  - {value: id, as: uint16be}
  - 0x00
  - {value: motion, texts: {forward: F, backward: B, turn_left: L, turn_right: R, stop: S}}
  - {value: left, part: magnitude, as: decimal, width: 3}
  - {value: right, part: magnitude, as: decimal, width: 3}
  - {value: checksum, method: sum, from: 3, final_xor: 0xFF}
